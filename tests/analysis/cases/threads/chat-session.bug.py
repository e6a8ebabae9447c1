# expect: self-join
import queue
import threading


class Session:
    def __init__(self):
        self.lines = queue.Queue(maxsize=16)
        self.closed = threading.Event()
        self.open = True
        self.commands = {"/say": print, "/quit": lambda _: self.close()}
        self.reader = threading.Thread(target=self._read)

    def _read(self):
        while self.open:
            try:
                line = self.lines.get(timeout=0.05)
            except queue.Empty:
                continue
            command, _, rest = line.partition(" ")
            self.commands.get(command, print)(rest)

    def close(self):
        self.open = False
        self.reader.join()
        self.closed.set()


if __name__ == "__main__":
    session = Session()
    session.reader.start()
    for typed in ("/say hello", "/say bye", "/quit"):
        session.lines.put(typed)
    session.closed.wait()
    print("disconnected")
