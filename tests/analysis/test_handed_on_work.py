"""Work, items and duties that pass to other code, which sees to them."""

import pytest
from pairs import Pair

PAIRS = {
    "a hook stores in a container that it has made": Pair(
        "QL902",
        "self._queue.appendleft(item)",
        "pass",
        """
        import collections

        class TwoEnded(asyncio.Queue):
            is_urgent = False

            def _init(self, maxsize):
                self._queue = collections.deque()

            def _put(self, item):
                if self.is_urgent:
                    HERE
                else:
                    self._queue.append(item)

            def put_first(self, item):
                self.is_urgent = True
                self.put_nowait(item)

        class Mailbox:
            def __init__(self):
                self._letters = TwoEnded(9)

            async def send(self, letter):
                await self._letters.put(letter)
                await self._letters.join()

            async def serve(self):
                while True:
                    print(await self._letters.get())
                    self._letters.task_done()
        """,
    ),
    "the reader of a wrapper acknowledges": Pair(
        "QL202",
        "yield item",
        "yield 1",
        """
        class Inbox:
            def __init__(self):
                self._items = asyncio.Queue(9)

            async def send(self, item):
                await self._items.put(item)

            def task_done(self):
                self._items.task_done()

            async def join(self):
                await self._items.join()

            async def __aiter__(self):
                while True:
                    item = await self._items.get()
                    if item is None:
                        self.task_done()
                        return
                    HERE
        """,
    ),
    "a task waits for some of a table": Pair(
        "QL207",
        "[tasks[need] for need in step.needs if need in tasks]",
        "tasks.values()",
        """
        class Plan:
            async def run(self, steps):
                tasks = {}
                for step in steps:
                    tasks[step] = asyncio.create_task(self._run(step, tasks))
                await asyncio.gather(*tasks.values())

            async def _run(self, step, tasks):
                needed = HERE
                await asyncio.gather(*needed)
        """,
    ),
    "a backport acknowledges in the queue's place": Pair(
        "QL201",
        "pass",
        "open(job).close()",
        """
        import sys

        class Backport:
            def __init__(self, size):
                self._open, self._finished = 0, asyncio.Event()

            def task_done(self):
                if self._open <= 0:
                    raise ValueError("called too often")
                self._finished.set()

        Queue = asyncio.Queue if sys.version_info >= (3, 13) else Backport

        class Runtime:
            def __init__(self):
                self._jobs = Queue(9)
                self._task = asyncio.create_task(self._run())

            async def send(self, job):
                await self._jobs.put(job)
                await self._jobs.join()

            async def _run(self):
                while True:
                    asyncio.create_task(self._handle(await self._jobs.get()))

            async def _handle(self, job):
                HERE
                self._jobs.task_done()
        """,
    ),
    "closing fails the requests through a helper": Pair(
        "QL308",
        "self._fail(None)",
        "pass",
        """
        class Peer:
            def __init__(self, reader, on_closed):
                self._reader, self._on_closed = reader, on_closed
                self._pending, self._reading, self._is_closed = {}, None, False

            def start(self):
                self._reading = asyncio.create_task(self._read())

            async def request(self, key):
                if self._is_closed:
                    raise self._on_closed()
                future = self._pending[key] = asyncio.get_running_loop().create_future()
                return await future

            async def aclose(self):
                self._is_closed = True
                self._reading.cancel()
                HERE

            async def _read(self):
                while line := await self._reader.readline():
                    self._pending.pop(line).set_result(line)
                self._is_closed = True
                self._fail(None)

            def _fail(self, reason):
                for future in tuple(self._pending.values()):
                    if not future.done():
                        future.set_exception(reason or self._on_closed())
        """,
    ),
}


@pytest.mark.parametrize("name", PAIRS)
def test_only_the_harmful_one_is_reported(tmp_path, name):
    PAIRS[name].check(tmp_path)
