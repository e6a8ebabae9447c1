# expect: nothing
"""Every failure is caught, so the plain task_done after the try always runs."""

import logging
import queue
import threading

prices = queue.Queue(maxsize=4)


def convert():
    while True:
        text = prices.get()
        try:
            print(float(text))
        except Exception:
            logging.info("bad price %r", text)
        prices.task_done()


threading.Thread(target=convert, daemon=True).start()
for text in ("1.5", "free", "2"):
    prices.put(text)
prices.join()
