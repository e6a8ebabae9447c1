# expect: nothing
"""Pool workers report progress on a queue that they inherit at start-up."""

import multiprocessing
import threading
from concurrent.futures import ProcessPoolExecutor

_progress = None


def remember(channel):
    global _progress
    _progress = channel


def germination(tray):
    name, sown, sprouted = tray
    _progress.put(f"checking {name}")
    return round(100 * sprouted / sown)


def main():
    context = multiprocessing.get_context("spawn")
    channel = context.SimpleQueue()
    messages = []
    listener = threading.Thread(target=lambda: messages.extend(iter(channel.get, None)))
    listener.start()
    trays = [("kale", 40, 30), ("leek", 0, 0), ("dill", 10, 9)]
    try:
        with ProcessPoolExecutor(2, context, remember, (channel,)) as pool:
            rates = {tray[0]: pool.submit(germination, tray) for tray in trays}
    finally:
        channel.put(None)
        listener.join()
    assert len(messages) == 3
    assert rates["kale"].result() == 75
    assert isinstance(rates["leek"].exception(), ZeroDivisionError)


if __name__ == "__main__":
    main()
