# expect: worker-never-stops
import asyncio
import atexit
from queue import Queue
from threading import Thread


class Press:
    async def __aenter__(self):
        return self

    async def __aexit__(self, *details):
        return False

    async def emboss(self, text):
        return text.upper()


class SharedPress:
    def __init__(self):
        self._live = False

    async def _attend(self):
        async with Press() as press:
            while True:
                order = self._orders.get()
                if order is None:
                    self._orders.task_done()
                    return
                verb, values = order
                try:
                    self._answers.put(await getattr(press, verb)(*values))
                except Exception as problem:
                    self._answers.put(problem)
                self._orders.task_done()

    def switch_on(self):
        if self._live:
            return
        routine = self._attend()
        self._operator = Thread(target=asyncio.run, args=(routine,))
        self._orders = Queue()
        self._answers = Queue()
        self._operator.start()
        self._live = True

    def switch_off(self):
        if not self._live:
            return
        self._orders.put(None)
        self._operator.join()
        self._live = False

    def request(self, verb, *values):
        if not self._live:
            raise RuntimeError("the press is off")
        self._orders.put((verb, values))
        self._orders.join()
        answer = self._answers.get()
        if isinstance(answer, BaseException):
            raise answer
        return answer


_shared = SharedPress()


def warm_up():
    _shared.switch_on()


def cool_down():
    _shared.switch_off()


if __name__ == "__main__":
    atexit.register(cool_down)
    warm_up()
    print(_shared.request("emboss", "fragile"))
