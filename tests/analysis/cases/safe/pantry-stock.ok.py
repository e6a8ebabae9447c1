# expect: nothing
"""One thread owns the shelf. Everyone else asks it."""

import operator
from concurrent.futures import Future, ThreadPoolExecutor
from queue import Queue
from threading import Thread


def add(shelf, item, count):
    shelf[item] = shelf.get(item, 0) + count


def use(shelf, item, count):
    if shelf[item] < count:
        raise ValueError(f"not enough {item}")
    shelf[item] -= count


ACTIONS = {"add": add, "use": use, "count": operator.getitem}
requests = Queue(maxsize=8)


def keeper():
    shelf = {}
    while True:
        reply, action, args = requests.get()
        try:
            settle, value = reply.set_result, ACTIONS[action](shelf, *args)
        except Exception as error:
            settle, value = reply.set_exception, error
        settle(value)


def ask(action, *args):
    reply = Future()
    requests.put((reply, action, args))
    return reply.result()


Thread(target=keeper, daemon=True).start()
with ThreadPoolExecutor(4) as family:
    list(family.map(lambda n: ask("add", "eggs", n), range(7)))
try:
    ask("use", "flour", 1)
except KeyError:
    print("buy flour")
ask("use", "eggs", 3)
assert ask("count", "eggs") == 18
