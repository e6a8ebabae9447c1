# expect: nothing
"""The loop around Condition.wait is one call further up."""

import threading


class Gate:
    def __init__(self):
        self._changed = threading.Condition()
        self._open = False

    def _doze(self):
        self._changed.wait(0.5)

    def pass_through(self):
        with self._changed:
            while not self._open:
                self._doze()

    def unlock(self):
        with self._changed:
            self._open = True
            self._changed.notify_all()


gate = Gate()
visitor = threading.Thread(target=gate.pass_through)
visitor.start()
gate.unlock()
visitor.join()
