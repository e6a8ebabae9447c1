# expect: borrowed-item-not-returned
import json
from queue import Queue
from threading import BoundedSemaphore, Thread


class Press(Thread):
    def __init__(self, orders, printed, faults):
        super().__init__(daemon=True)
        self._orders = orders
        self._printed = printed
        self._faults = faults
        self.start()

    def run(self):
        while True:
            order = self._orders.get()
            if not order:
                self._orders.task_done()
                break
            if self._faults.empty():
                action, values, give_back = order
                try:
                    self._printed.put(action(*values))
                except Exception as fault:
                    self._faults.put(fault)
                finally:
                    give_back()
            self._orders.task_done()


class PrintShop:
    def __init__(self, presses):
        self._orders = Queue()
        self._printed = Queue()
        self._faults = Queue()
        self._trays = BoundedSemaphore(presses)
        self._presses = presses

    def place(self, action, *values):
        self._trays.acquire()
        give_back = self._trays.release
        self._orders.put((action, values, give_back))

    def open(self):
        for _ in range(self._presses):
            Press(self._orders, self._printed, self._faults)

    def collect(self):
        for _ in range(self._presses):
            self._orders.put(None)
        self._orders.join()
        if not self._faults.empty():
            raise self._faults.get()
        return self._printed


def typeset(text):
    return "total due: {due}".format(**json.loads(text))


def main():
    shop = PrintShop(2)
    shop.open()
    for text in ['{"due": '] + ['{"due": 12}'] * 500:
        shop.place(typeset, text)
    try:
        print(shop.collect().qsize())
    except ValueError as fault:
        print("print run failed:", fault)


if __name__ == "__main__":
    main()
