# expect: self-join
import queue
import sys
import threading

PRESS, DISMISS = "press", "dismiss"


class KioskPanel:
    def __init__(self, buttons, on_leave=None):
        self._buttons = dict(buttons)
        self._on_leave = on_leave
        self._routes = {PRESS: self._pressed, DISMISS: self._dismissed}
        self._inbox = queue.Queue(16)
        self._visible = False
        self._pump = None

    def show(self):
        if self._visible:
            return
        self._visible = True
        self._pump = threading.Thread(target=self._pump_signals, daemon=True)
        self._pump.start()

    def post(self, kind, detail=None):
        self._inbox.put_nowait((kind, detail))

    def hide(self):
        if not self._visible:
            return
        self.post(DISMISS)
        self._pump.join()

    def _pump_signals(self):
        while True:
            kind, detail = self._inbox.get()
            if kind in self._routes:
                self._routes[kind](detail)
            if kind == DISMISS:
                return

    def _pressed(self, label):
        action = self._buttons[label]
        action(self)

    def _dismissed(self, _detail):
        if self._on_leave:
            self._on_leave(self)
        self._visible = False


def main():
    left = threading.Event()

    def check_out(panel):
        panel.hide()

    panel = KioskPanel({"check out": check_out}, on_leave=lambda _: left.set())
    panel.show()
    panel.post(PRESS, "check out")
    return 0 if left.wait(2) else 1


if __name__ == "__main__":
    sys.exit(main())
