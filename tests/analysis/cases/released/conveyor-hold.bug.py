# expect: wait-outside-loop
import sys
import threading
import time


class Conveyor:
    def __init__(self, crates, on_crate):
        self._crates = crates
        self._on_crate = on_crate
        self._signal = threading.Condition()
        self._held = False
        self._motor = None

    def _drive(self):
        try:
            for crate in self._crates:
                with self._signal:
                    if self._held:
                        self._signal.wait()
                self._on_crate(crate)
        except Exception as problem:
            print("belt stopped:", problem)

    def begin(self):
        self._motor = threading.Thread(target=self._drive, daemon=True)
        self._motor.start()

    def hold(self):
        with self._signal:
            self._held = True

    def proceed(self):
        with self._signal:
            self._held = False
            self._signal.notify_all()

    def finish(self):
        self.proceed()
        self._motor.join()


def main():
    moved = threading.Event()
    belt = Conveyor(["figs", "plums"], lambda crate: moved.set())
    sys.setswitchinterval(1)
    belt.hold()
    belt.begin()
    time.sleep(0.1)
    belt.proceed()
    belt.hold()
    moved_while_held = moved.wait(0.3)
    belt.finish()
    if moved_while_held:
        sys.exit("a crate moved while the belt was held")


main()
