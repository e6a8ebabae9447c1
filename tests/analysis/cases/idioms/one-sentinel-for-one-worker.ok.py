# expect: nothing
"""One thread, so one sentinel is enough."""

import queue
import threading


class Printer:
    def __init__(self):
        self._pages = queue.Queue(maxsize=8)
        self._thread = threading.Thread(target=self._run)
        self._thread.start()

    def _run(self):
        for page in iter(self._pages.get, None):
            try:
                print(page.center(20))
            except Exception as error:
                print("jam", error)

    def submit(self, page):
        self._pages.put(page)

    def close(self):
        self._pages.put(None)
        self._thread.join()


printer = Printer()
try:
    printer.submit("cover")
finally:
    printer.close()
