# expect: nothing
import contextlib
import logging
import queue
import threading

log = logging.getLogger("laundry")
WASH_MINUTES = {"cotton": 60, "wool": 35, "silk": 20}


@contextlib.contextmanager
def settling(basket, ticket):
    """Close the ticket whatever the body does, and report its failure."""
    try:
        yield ticket
    except Exception as problem:
        log.warning("ticket %s set aside: %r", ticket, problem)
    finally:
        basket.task_done()


def washer(basket, minutes):
    while True:
        with settling(basket, basket.get()) as (number, fabric):
            minutes[number] = WASH_MINUTES[fabric]


def main():
    basket = queue.Queue(maxsize=3)
    minutes = {}
    for _ in range(2):
        threading.Thread(target=washer, args=(basket, minutes), daemon=True).start()
    for ticket in enumerate(["cotton", "leather", "silk", "fur", "wool", "wool"]):
        basket.put(ticket)
    basket.join()
    assert sum(minutes.values()) == 150


if __name__ == "__main__":
    main()
