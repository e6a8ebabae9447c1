# expect: nothing
import threading
import time


class StallBook:
    def __init__(self, market):
        self.__market = market
        self.latch = threading.RLock()
        self.stalls = {"figs": False, "bread": False}

    def at_opening(self):
        with self.latch:
            for stall in self.stalls:
                self.stalls[stall] = True

    def at_closing(self):
        trading = self.__market.trading
        with self.latch:
            for stall in self.stalls:
                if trading:
                    print("last orders at", stall)
                self.stalls[stall] = False


class Market:
    def __init__(self):
        self._gate = threading.RLock()
        self._gate_moved = threading.Condition(self._gate)
        self._trading = False
        self._book = None
        self._book = StallBook(market=self)

    @property
    def trading(self):
        with self._gate:
            return self._trading

    def _pack_up(self):
        if self._book:
            self._book.at_closing()


def handle_bell(owner):
    market = owner
    with market._gate:
        market._trading = True
        time.sleep(0.4)
        if market._book:
            market._book.at_opening()
        market._gate_moved.notify_all()


def handle_storm(owner, severity):
    market = owner
    with market._gate:
        market._trading = False
        market._gate_moved.notify_all()
    if severity:
        time.sleep(0.2)
        market._pack_up()


def main():
    market = Market()
    storm = threading.Thread(target=handle_storm, args=[market, 2], daemon=True)
    bell = threading.Thread(target=handle_bell, args=[market], daemon=True)
    storm.start()
    time.sleep(0.05)
    bell.start()
    storm.join()
    bell.join()


if __name__ == "__main__":
    main()
