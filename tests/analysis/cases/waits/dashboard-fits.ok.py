# expect: nothing
import time
from concurrent.futures import ThreadPoolExecutor


def load_orders():
    time.sleep(0.01)
    return [10, 20]


def load_refunds():
    time.sleep(0.01)
    return [5]


def build_dashboard(executor):
    orders = executor.submit(load_orders)
    refunds = executor.submit(load_refunds)
    return sum(orders.result()) - sum(refunds.result())


def main():
    with ThreadPoolExecutor(max_workers=4) as executor:
        dashboard = executor.submit(build_dashboard, executor)
        print("building")
        assert dashboard.result() == 25


main()
