# expect: nothing
"""Keep a shop's stock and price list in step while sales and markdowns run together."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor


def write_audit(line):
    time.sleep(0.2)
    print(line)


class PriceList:
    def __init__(self, prices):
        self._prices = dict(prices)
        self._lock = threading.Lock()

    def price_of(self, product):
        with self._lock:
            return self._prices[product]

    def mark_down(self, product, stock):
        remaining = stock.remaining(product)
        with self._lock:
            write_audit(f"reviewing the price of {product}")
            if remaining > 10:
                self._prices[product] -= 50


class Stock:
    def __init__(self, counts, prices):
        self._counts = dict(counts)
        self._prices = prices
        self._lock = threading.Lock()

    def remaining(self, product):
        with self._lock:
            return self._counts[product]

    def sell(self, product, quantity):
        with self._lock:
            write_audit(f"selling {quantity} {product}")
            self._counts[product] -= quantity
            return quantity * self._prices.price_of(product)


def main():
    prices = PriceList({"umbrella": 1200, "scarf": 900})
    stock = Stock({"umbrella": 8, "scarf": 30}, prices)
    with ThreadPoolExecutor(max_workers=2) as staff:
        markdown = staff.submit(prices.mark_down, "scarf", stock)
        sale = staff.submit(stock.sell, "umbrella", 2)
        markdown.result()
        assert sale.result() == 2400
    assert prices.price_of("scarf") == 850


if __name__ == "__main__":
    main()
