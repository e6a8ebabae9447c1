# expect: task-done-outside-finally
from queue import Queue
from threading import Thread

SERVER = {"cover": b"12345678", "back": b"123", "inlay": b"abcdefgh"}
saved = {}


def save_picture(album, name):
    body = SERVER[name]
    if len(body) < 8:
        raise EOFError("short body for " + name)
    saved[album, name] = body


class Saver(Thread):
    def __init__(self, jobs):
        super().__init__()
        self.jobs = jobs

    def run(self):
        while True:
            album, name = self.jobs.get()
            save_picture(album, name)
            self.jobs.task_done()


def main():
    jobs = Queue(20)
    for _ in range(4):
        s = Saver(jobs)
        s.daemon = True
        s.start()
    for name in SERVER:
        jobs.put(("live", name))
    jobs.join()
    assert len(saved) == 2


if __name__ == "__main__":
    main()
