# expect: worker-dies-on-error
import queue
import threading
from concurrent.futures import Future


class Instrument:
    def measure(self, order):
        return order["method"](*order["inputs"])


class LoudThread(threading.Thread):
    problem = None

    def run(self):
        try:
            super().run()
        except Exception as problem:
            self.problem = problem

    def join(self, timeout=None):
        super().join(timeout)
        if self.problem:
            raise self.problem


def _serve(instrument, orders):
    while True:
        order = orders.get()
        if order.get("last"):
            break
        elif "method" in order and "slip" in order:
            slip = order.pop("slip")
            if slip.set_running_or_notify_cancel():
                slip.set_result(instrument.measure(order))


def operate(orders):
    _serve(instrument=Instrument(), orders=orders)


class BenchBase:
    def __init__(self):
        self._orders = queue.Queue(maxsize=32)
        self._operator = None

    def request(self, method, *inputs):
        slip = Future()
        self._orders.put({"method": method, "inputs": inputs, "slip": slip})
        return slip

    def close(self):
        self._orders.put({"last": True})
        self._operator.join()


class Bench(BenchBase):
    def __init__(self):
        super().__init__()
        self._operator = LoudThread(target=operate, kwargs={"orders": self._orders})
        self._operator.start()


def main():
    bench = Bench()
    try:
        print(bench.request(float, "7,4").result())
    except ValueError as problem:
        print("bad sample:", problem)
    finally:
        bench.close()


main()
