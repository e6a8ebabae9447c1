# expect: lock-self-deadlock
import queue
import threading
from concurrent.futures import Future


def make_remote():
    class Remote:
        def __init__(self):
            self._answers = queue.Queue(maxsize=16)
            self._guard = threading.Lock()
            self._open = {}
            self._serial = 0
            self._quit = threading.Event()
            self._reader = threading.Thread(target=self._deliver, daemon=True)

        def _deliver(self):
            while True:
                try:
                    serial, text = self._answers.get(timeout=0.05)
                except queue.Empty:
                    if self._quit.is_set():
                        return
                    continue
                with self._guard:
                    promise = self._open.pop(serial)
                    promise.set_result(text)

        def __getattr__(self, verb):
            def invoke(amount):
                promise = Future()
                with self._guard:
                    self._serial += 1
                    serial = self._serial
                    self._open[serial] = promise
                self._answers.put((serial, f"{verb} {amount} done"))
                return promise

            return invoke

        def begin(self):
            self._reader.start()

        def finish(self):
            self._quit.set()
            self._reader.join()

    return Remote()


def main():
    kiln = make_remote()
    cooled = threading.Event()

    def after_firing(promise):
        kiln.cool(20).add_done_callback(lambda _: cooled.set())

    kiln.fire(900).add_done_callback(after_firing)
    kiln.begin()
    print("cooled:", cooled.wait(2))
    kiln.finish()


main()
