# expect: task-done-outside-finally
import json
import queue
import threading
import time


class Brigade:
    def __init__(self, action, cooks=2):
        self.orders = queue.Queue()
        self.action = action
        self.fault = None
        self.cancelled = False
        self.cooks = [threading.Thread(target=self._cook, daemon=True) for _ in range(cooks)]
        for cook in self.cooks:
            cook.start()

    def _cook(self):
        try:
            while not self.cancelled:
                order = self.orders.get()
                if order is None:
                    break
                self.action(order)
                self.orders.task_done()
        except Exception as error:
            self.cancel()
            if not self.fault:
                self.fault = error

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
        if self.cancelled:
            return
        self.cancelled = True
        try:
            while True:
                self.orders.get(block=False)
        except queue.Empty:
            pass
        for _ in self.cooks:
            self.orders.put(None)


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
