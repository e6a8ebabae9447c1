"""Waits that closing, or the end of the other party, leaves open."""

import pytest
from pairs import Pair

READ_AHEAD = """
    class ReadAhead:
        def __init__(self, source):
            self._pages = queue.Queue(4)
            self._closed = threading.Event()
            self._reader = threading.Thread(target=self._read, args=(source,))
            self._reader.start()

        def _read(self, source):
            while not self._closed.is_set():
                self._pages.put(time.time())

        def take(self):
            return self._pages.get(timeout=1)

        def close(self):
            self._closed.set()
            self._reader.join(HERE)
    """

SEARCH = """
    async def _produce(numbers):
        try:
            for number in itertools.count():
                await numbers.put(number)
        finally:
            await numbers.put(None)

    async def first_above(least):
        numbers = asyncio.Queue(1)
        producer = asyncio.create_task(_produce(numbers))
        while (number := await numbers.get()) is not None:
            if number > least:
                break
        producer.cancel()
        HERE
    """

SCREEN = """
    class Screen:
        def __init__(self):
            self._lines = queue.Queue(4)
            self._closed = threading.Event()
            self._painter = threading.Thread(target=self._paint)
            self._painter.start()

        def _paint(self):
            while not self._closed.is_set():
                line = self._lines.get()
                if line is None:
                    break

        def show(self, line):
            self._lines.put(str(line), timeout=1)

        def close(self):
            HERE
            self._lines.put(None)
            self._painter.join()
    """

CLIENT = """
    class Client:
        def __init__(self, link):
            self._link = link
            self._pending = {{}}
            self._is_open = True
            self._reader = asyncio.create_task(self._read())

        async def _read(self):
            while {test}:
                try:
                    name = await self._link.recv()
                except ConnectionError:
                    {on_error}
                if not (reply := self._pending.pop(name)).done():
                    reply.set_result(name)

        async def request(self, name):
            reply = asyncio.get_running_loop().create_future()
            self._pending[name] = reply
            return await reply

        def close(self):
            {closing}
    """
FAIL_ALL = "[reply.set_exception(OSError()) for reply in self._pending.values()]"

PROGRESS = """
    def _work(steps):
        for step in range(9):
            steps.put(step)

    def follow():
        steps = queue.Queue(20)
        worker = threading.Thread(target=_work, args=(steps,))
        worker.start()
        while {test}:
            try:
                yield steps.get({timeout})
            except queue.Empty:
                pass
    """

HANDLER = """
    import logging

    class Forwarder(HERE):
        def __init__(self, target):
            super().__init__()
            self._target = target
            self._records = queue.Queue(99)
            threading.Thread(target=self._forward, daemon=True).start()

        def _forward(self):
            while True:
                try:
                    self._target.write(self._records.get())
                except Exception:
                    pass

        def emit(self, record):
            self._records.put_nowait(record)
    """

SINGLE_FLIGHT = """
    class Cache:
        def __init__(self):
            self._loading = {}

        async def get(self, key, load):
            if key in self._loading:
                return await self._loading[key]
            answer = self._loading[key] = asyncio.get_running_loop().create_future()
            try:
                value = await load(key)
                answer.set_result(value)
                return value
            except HERE as error:
                answer.set_exception(error)
                raise
            finally:
                del self._loading[key]
    """

TURNS = """
    class Turns:
        def __init__(self):
            self._last = {}

        async def take(self, key, work):
            previous = self._last.get(key)
            mine = self._last[key] = asyncio.get_running_loop().create_future()
            try:
                if previous:
                    await previous
                await work()
            HERE
                if not mine.done():
                    mine.set_result(None)
    """

REQUESTS = """
    class Link:
        def __init__(self):
            self._answers, self._turn, self._is_open = queue.Queue(1), threading.Lock(), True

        def on_answer(self, answer):
            if self._is_open:
                self._answers.put_nowait(answer)

        def ask(self):
            with self._turn:
                if self._is_open:
                    return self._answers.get()

        def close(self):
            with HERE:
                self._is_open = False
    """

PAIRS = {
    "a turn is ended however it goes": Pair(
        "QL304", "finally:", "except KeyError:\n            pass\n        else:", TURNS
    ),
    "the closer waits its turn": Pair("QL308", "self._turn", "threading.Lock()", REQUESTS),
    "the reader has called the producer off": Pair(
        "QL307",
        "stop.set()",
        "",
        PROGRESS.format(test="worker.is_alive()", timeout="timeout=1")
        .replace("def _work", "stop = threading.Event()\n    def _work")
        .replace("for step in range(9):", "while not stop.wait(1):")
        .replace("put(step)", "put(1, timeout=1)")
        .replace("worker.start()", "worker.start()\n        HERE"),
    ),
    "closing waits for a producer that waits for room": Pair("QL402", "1", "", READ_AHEAD),
    "a cancelled producer waits for room again": Pair("QL402", "", "await asyncio.wait([producer])", SEARCH),
    "a flag leaves no room for the sentinel": Pair("QL402", "", "self._closed.set()", SCREEN),
    "a flag stops the worker that should answer": Pair(
        "QL308",
        FAIL_ALL,
        "",
        CLIENT.format(test="self._is_open", on_error="continue", closing="self._is_open = False; HERE"),
    ),
    "a handler ends the worker that should answer": Pair(
        "QL308", "continue", "return", CLIENT.format(test="True", on_error="HERE", closing="pass")
    ),
    "the reader waits once too often": Pair(
        "QL308", "False", "worker.is_alive()", PROGRESS.format(test="HERE", timeout="")
    ),
    "the reader leaves the last items": Pair(
        "QL307",
        "or not steps.empty()",
        "",
        PROGRESS.format(test="worker.is_alive() HERE", timeout="timeout=1"),
    ),
    "the last log records are lost at exit": Pair("QL307", "object", "logging.Handler", HANDLER),
    "the first caller is cancelled": Pair("QL304", "BaseException", "Exception", SINGLE_FLIGHT),
}


@pytest.mark.parametrize("name", PAIRS)
def test_only_the_harmful_one_is_reported(tmp_path, name):
    PAIRS[name].check(tmp_path)
