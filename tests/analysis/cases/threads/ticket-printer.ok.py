# expect: nothing
import contextlib
import queue
from concurrent.futures import ThreadPoolExecutor

orders = queue.Queue(maxsize=20)


@contextlib.contextmanager
def next_order():
    order = orders.get()
    try:
        yield order
    finally:
        orders.task_done()


def print_tickets():
    printed = 0
    while True:
        with next_order() as order:
            if order is None:
                return printed
            if order["void"]:
                continue
            print("table", order["table"])
            printed += 1


def main():
    with ThreadPoolExecutor(1) as pool:
        printer = pool.submit(print_tickets)
        for table in range(5):
            orders.put({"table": table, "void": table == 2})
        orders.put(None)
        print(printer.result(), "tickets")
    orders.join()


main()
