# expect: nothing
import json
import logging
import queue
import threading
from concurrent.futures import ThreadPoolExecutor


class Press:
    def __init__(self):
        self._failures = []

    def _render(self, order):
        return "Dear " + order["to"]

    def _feed(self, tray, lines):
        try:
            with ThreadPoolExecutor(max_workers=2) as pool:
                orders = [json.loads(line) for line in lines]
                for card in pool.map(self._render, orders):
                    tray.put_nowait(card)
        except Exception as error:
            logging.error("feeder stopped: %s", error)
            self._failures.append(error)
        finally:
            tray.put(None)

    def _run_sheet(self, lines):
        tray = queue.Queue(len(lines) + 1)
        feeder = threading.Thread(target=self._feed, daemon=True, kwargs={"tray": tray, "lines": lines})
        feeder.start()
        cards = list(iter(tray.get, None))
        feeder.join()
        if self._failures:
            raise self._failures.pop()
        return cards

    def print_all(self, lines):
        for start in range(0, len(lines), 10):
            yield from self._run_sheet(lines[start : start + 10])


def main():
    try:
        for card in Press().print_all(['{"to": "Ines"}', '{"to": "Omar"']):
            print(card)
    except ValueError as error:
        print("bad order:", error)


main()
