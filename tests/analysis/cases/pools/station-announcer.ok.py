# expect: nothing
"""Read out platform announcements one at a time."""

import abc
import enum
import queue
import threading
import time


class State(enum.Enum):
    NEW = "new"
    RUNNING = "running"
    STOPPING = "stopping"


class Service(abc.ABC):
    def __init__(self):
        self.state = State.NEW
        self._thread = threading.Thread(target=self._main, name=type(self).__name__)

    def __enter__(self):
        self.state = State.RUNNING
        self._thread.start()
        return self

    def __exit__(self, *exc_info):
        self.state = State.STOPPING
        self._thread.join()

    def _main(self):
        while self.state is State.RUNNING:
            try:
                self.tick()
            except Exception as error:
                print("tick failed:", error)

    @abc.abstractmethod
    def tick(self):
        """Do one piece of work."""


class Announcer(Service):
    def __init__(self, speak):
        super().__init__()
        self._speak = speak
        self._scripts = queue.Queue(maxsize=8)

    def announce(self, text):
        self._scripts.put(text)

    def wait_for_silence(self):
        self._scripts.join()

    def tick(self):
        try:
            text = self._scripts.get(timeout=0.1)
        except queue.Empty:
            return
        try:
            self._speak(text)
        finally:
            self._scripts.task_done()


def main():
    heard = []
    with Announcer(heard.append) as announcer:
        announcer.announce("The 08:15 is at platform two")
        announcer.announce("Please mind the gap")
        announcer.wait_for_silence()
        time.sleep(0.2)
    assert len(heard) == 2, heard


if __name__ == "__main__":
    main()
