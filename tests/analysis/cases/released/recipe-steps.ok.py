# expect: nothing
import queue
import threading
from concurrent.futures import Future


def _unwrap(inputs):
    def plain(item):
        return item.result() if isinstance(item, Future) else item

    return [plain(item) for item in inputs]


def cook(stove):
    while (step := stove.get()) is not None:
        try:
            step["dish"].set_result(step["action"](*step["inputs"]))
        except Exception as problem:
            step["dish"].set_exception(problem)


def _promote(parked, stove):
    still = []
    for step in parked:
        if all(i.done() for i in step["inputs"] if isinstance(i, Future)):
            try:
                step["inputs"] = _unwrap(step["inputs"])
            except Exception as problem:
                step["dish"].set_exception(problem)
                continue
            stove.put(step)
        else:
            still.append(step)
    return still


def plan(inbox, stove):
    parked = []
    closing = False
    try:
        while parked or not closing:
            try:
                step = inbox.get(timeout=0.01)
            except queue.Empty:
                step = None
            if step is not None and "closing" in step:
                closing = True
            elif step is not None:
                parked.append(step)
            parked = _promote(parked, stove)
    finally:
        stove.put(None)


class Kitchen:
    def __init__(self):
        self._inbox = queue.Queue(maxsize=32)
        stove = queue.Queue(maxsize=32)
        self._cook = threading.Thread(target=cook, args=(stove,))
        self._planner = threading.Thread(target=plan, args=(self._inbox, stove))
        self._cook.start()
        self._planner.start()

    def order(self, action, *inputs):
        dish = Future()
        self._inbox.put({"action": action, "inputs": inputs, "dish": dish})
        return dish

    def close(self):
        self._inbox.put({"closing": True})
        self._planner.join()
        self._cook.join()


def main():
    kitchen = Kitchen()
    try:
        grams = kitchen.order(float, "a pinch")
        print(kitchen.order(round, grams).result())
    except ValueError as problem:
        print("bad quantity:", problem)
    finally:
        kitchen.close()


main()
