# expect: too-few-sentinels
import queue
import threading

SHUTDOWN = object()


class Worker(threading.Thread):
    def __init__(self, tasks):
        super().__init__()
        self.tasks = tasks

    def run(self):
        while True:
            task = self.tasks.get(True)
            if task is SHUTDOWN:
                break
            print("part", task)


class Executor:
    def __init__(self, num_threads):
        self.tasks = queue.Queue(100)
        self.threads = [Worker(self.tasks) for _ in range(num_threads)]
        for t in self.threads:
            t.start()

    def shutdown(self):
        self.tasks.put(SHUTDOWN)
        for t in self.threads:
            t.join()


executor = Executor(3)
for part in range(5):
    executor.tasks.put(part)


executor.shutdown()
