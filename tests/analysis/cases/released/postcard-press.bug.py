# expect: sentinel-skipped-on-error
import json
import logging
import queue
import threading
from concurrent.futures import ThreadPoolExecutor


class Press:
    def __init__(self):
        self._tray = queue.Queue(100)
        self._slots = threading.Semaphore(8)

    def _render(self, order):
        return "Dear " + order["to"]

    def _on_rendered(self, tray):
        def finished(future):
            try:
                tray.put(future.result(timeout=1.0))
            except Exception as error:
                logging.error("card lost: %s", error)
            self._slots.release()

        return finished

    def _feed(self, tray, lines):
        try:
            with ThreadPoolExecutor(max_workers=2) as pool:
                sent = 0
                for line in lines:
                    order = json.loads(line)
                    self._slots.acquire()
                    job = pool.submit(self._render, order)
                    job.add_done_callback(self._on_rendered(tray))
                    sent += 1
            self._tray.put(sent)
        except Exception as error:
            logging.error("feeder stopped: %s", error)

    def _run_sheet(self, lines):
        feeder = threading.Thread(target=self._feed, daemon=True, kwargs={"tray": self._tray, "lines": lines})
        feeder.start()
        seen = 0
        wanted = None
        while wanted is None or seen < wanted:
            try:
                card = self._tray.get(timeout=1.0)
                if isinstance(card, int):
                    wanted = card
                else:
                    seen += 1
                    yield card
                self._tray.task_done()
            except queue.Empty:
                continue
        feeder.join()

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
