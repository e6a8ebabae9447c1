# expect: nothing
"""Send appointment reminders, trying again when a line is busy."""

import dataclasses
import queue
import threading
import time


class LineBusy(Exception):
    pass


@dataclasses.dataclass(frozen=True)
class Reminder:
    patient: str
    attempt: int = 1

    def again(self):
        return dataclasses.replace(self, attempt=self.attempt + 1)


def dial(reminder):
    time.sleep(0.05)
    if reminder.patient == "Noor" and reminder.attempt < 3:
        raise LineBusy(reminder.patient)


class Outbox:
    MAX_ATTEMPTS = 4

    def __init__(self, send, reminders):
        self._send = send
        self._pending = queue.Queue()
        for reminder in reminders:
            self._pending.put(reminder)
        self.delivered = []
        self.given_up = []
        self._thread = threading.Thread(target=self._loop)
        self._thread.start()

    def _loop(self):
        while True:
            reminder = self._pending.get()
            try:
                if reminder is None:
                    return
                self._send(reminder)
                self.delivered.append(reminder.patient)
            except Exception as error:
                self._failed(reminder, error)
            finally:
                self._pending.task_done()

    def _failed(self, reminder, error):
        if isinstance(error, LineBusy) and reminder.attempt < self.MAX_ATTEMPTS:
            self._pending.put(reminder.again())
        else:
            self.given_up.append(reminder.patient)

    def close(self):
        """Return once every reminder has been delivered or given up."""
        self._pending.join()
        self._pending.put(None)
        self._thread.join()


def main():
    patients = ["Ivan", "Noor", "Tess"]
    outbox = Outbox(dial, [Reminder(name) for name in patients])
    outbox.close()
    assert sorted(outbox.delivered + outbox.given_up) == patients, outbox.delivered


if __name__ == "__main__":
    main()
