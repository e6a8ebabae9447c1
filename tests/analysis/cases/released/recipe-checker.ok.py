# expect: nothing
import json
import queue
import threading
import time


class Brigade:
    def __init__(self, action, cooks=2):
        self.orders = queue.Queue(maxsize=16)
        self.action = action
        self.fault = None
        self.cancelled = False
        self.cooks = [threading.Thread(target=self._cook, daemon=True) for _ in range(cooks)]
        for cook in self.cooks:
            cook.start()

    def _cook(self):
        while True:
            order = self.orders.get()
            try:
                if order is None:
                    break
                if not self.cancelled:
                    self.action(order)
            except Exception as error:
                self.fault = error
                self.cancel()
            finally:
                self.orders.task_done()

    def add(self, order):
        if not self.cancelled:
            self.orders.put(order)

    def catch_up(self):
        self.orders.join()
        if self.fault:
            raise self.fault

    def dismiss(self):
        for _ in self.cooks:
            self.orders.put(None)
        for cook in self.cooks:
            cook.join()

    def cancel(self):
        self.cancelled = True


def check(text):
    time.sleep(0.05)
    print(json.loads(text)["dish"])


def main():
    brigade = Brigade(check)
    try:
        for text in ['{"dish": "soup"}', '{"dish": stew}', '{"dish": "pie"}']:
            brigade.add(text)
        brigade.catch_up()
    except ValueError as error:
        print("bad recipe:", error)
    finally:
        brigade.dismiss()


main()
