"""What real packages taught the analysis of waits."""

import pytest
from pairs import Pair

POOL = """
class Pool:
    def __init__(self, size):
        self._idle = queue.LifoQueue(size)
        for _ in range(size):
            self._idle.put(None)

    def _give_back(self, link):
        if self._idle is not None:
            self._idle.put(link)
"""
PAIRS = {
    "a handler for the pool's own refusal": Pair(
        "QL208",
        "True",
        "eager",
        POOL
        + """
    def request(self, sock, eager):
        wanted, link = HERE, None
        try:
            link = self._idle.get()
            sock.sendall(b"ping")
        except Exhausted:
            wanted = False
            raise
        finally:
            if wanted:
                self._give_back(link)
""",
    ),
    "a handler that is only for an empty queue": Pair(
        "QL208",
        "queue.Empty",
        "asyncio.CancelledError",
        """
        class Reader:
            def __init__(self):
                self._slots = threading.Semaphore(4)

            def done(self):
                self._slots.release()

            def take(self, source):
                self._slots.acquire()
                try:
                    return json.loads(source.read())
                except HERE:
                    self._slots.release()
        """,
    ),
    "a task that is given the one before it": Pair(
        "QL207",
        "earlier",
        "self._latest[key]",
        """
        class Reads:
            def __init__(self):
                self._latest = {}

            async def _read(self, key, earlier):
                await asyncio.wait({HERE})

            def start(self, key):
                self._latest[key] = asyncio.create_task(self._read(key, self._latest.get(key)))
        """,
    ),
    "a job that waits for others in a pool with room": Pair(
        "QL404",
        "8",
        "1",
        """
        from concurrent.futures import ThreadPoolExecutor

        class Page:
            def __init__(self):
                self._pool = ThreadPoolExecutor(HERE)

            def _capture(self, frames):
                return list(self._pool.map(len, frames))

            def state(self, frames):
                return self._pool.submit(self._capture, frames).result()
        """,
    ),
    "asking an ended task for its error": Pair(
        "QL605",
        "self._task.exception()",
        "await self._task",
        """
        class Link:
            def __init__(self):
                self._lock = asyncio.Lock()
                self._task = asyncio.create_task(self._serve())

            async def _serve(self):
                async with self._lock:
                    await asyncio.sleep(1)

            async def revive(self):
                async with self._lock:
                    HERE
        """,
    ),
    "dropping the oldest item to make room": Pair(
        "QL104",
        "pass",
        "await sock.drain()",
        """
        async def offer(sock, item):
            events = asyncio.Queue(len(item))
            try:
                while True:
                    await sock.drain()
                    try:
                        events.put_nowait(item)
                    except asyncio.QueueFull:
                        HERE
                        events.get_nowait()
            finally:
                sock.close()

        asyncio.run(offer(open("log"), input()))
        """,
        is_packaged=False,
    ),
    "a loop that tries until it has answered": Pair(
        "QL308",
        "not is_done",
        "not is_done and client.is_open",
        """
        class Cache:
            def __init__(self, client):
                self._pending = {}
                self._task = asyncio.create_task(self._load(client))

            async def _load(self, client):
                is_done = False
                while HERE:
                    try:
                        reply = await client.request()
                        self._pending[reply.key].set_result(reply)
                        is_done = True
                    except Exception:
                        pass

            async def wanted(self, key):
                self._pending[key] = future = asyncio.Future()
                return await future
        """,
    ),
    "a module that is imported by its dotted name": Pair(
        "QL404",
        "2",
        "1",
        """
        import concurrent.futures

        pool = concurrent.futures.ThreadPoolExecutor(HERE)
        pool.submit(lambda: pool.submit(print).result()).result()
        """,
        is_packaged=False,
    ),
    "a worker that stops on the flag which refuses requests": Pair(
        "QL308",
        "not self._is_stopped or self._pending",
        "self._store.is_open",
        """
        class Writer:
            def __init__(self, store):
                self._store, self._pending, self._is_stopped = store, [], False
                self._task = asyncio.create_task(self._write())

            async def _write(self):
                while HERE:
                    try:
                        await self._store.write()
                        self._pending.pop().set_result(None)
                    except Exception:
                        pass

            async def submit(self):
                if self._is_stopped:
                    raise RuntimeError
                self._pending.append(future := asyncio.Future())
                await future

            def stop(self):
                self._is_stopped = True
        """,
    ),
    "a second sender that puts no work": Pair(
        "QL302",
        "self._source.last()",
        "self._events.put(self._source.last())",
        """
        class Feed:
            def __init__(self, source):
                self._source, self._events = source, queue.Queue(9)

            def _pump(self):
                try:
                    for event in self._source.events():
                        self._events.put(event)
                finally:
                    self._events.put(None)

            def _watch(self):
                try:
                    HERE
                finally:
                    self._events.put(None)

            def read(self):
                threading.Thread(target=self._pump).start()
                threading.Thread(target=self._watch).start()
                while (event := self._events.get()) is not None:
                    print(event)
        """,
        is_packaged=False,
    ),
    "a task that is cancelled before it is awaited": Pair(
        "QL605",
        "self._task.cancel()",
        "self._is_open = False",
        """
        class Reaper:
            def __init__(self):
                self._lock, self._is_open = asyncio.Lock(), True
                self._task = asyncio.create_task(self._reap())

            async def _reap(self):
                while self._is_open:
                    async with self._lock:
                        await asyncio.sleep(1)

            async def close(self):
                async with self._lock:
                    HERE
                    await self._task
        """,
    ),
    "a loop that throws the items away": Pair(
        "QL103",
        "rows.get_nowait()",
        "print(rows.get_nowait())",
        """
        rows = queue.Queue(9)

        def fill():
            for number in range(5):
                rows.put(number)

        def clear():
            while not rows.empty():
                HERE

        threading.Thread(target=fill).start()
        threading.Thread(target=clear).start()
        """,
        is_packaged=False,
    ),
    "a sentinel that is written above the work in its loop": Pair(
        "QL304",
        "names.pop()",
        "open(names.pop()).read()",
        """
        texts, names = queue.Queue(9), ["a", "b"]

        def read():
            while True:
                if not names:
                    texts.put(None)
                    break
                texts.put(HERE)

        threading.Thread(target=read).start()
        while (text := texts.get()) is not None:
            print(text)
        """,
        is_packaged=False,
    ),
    "an optional bound that is tested first": Pair(
        "QL306",
        "rows",
        "ahead",
        """
        def prefetch(rows, ahead=None):
            if HERE:
                ready = queue.Queue(ahead)

                def fill():
                    try:
                        for row in rows:
                            ready.put(row)
                    finally:
                        ready.put(None)

                threading.Thread(target=fill).start()
                while (row := ready.get()) is not None:
                    yield row
        """,
    ),
}


@pytest.mark.parametrize("name", PAIRS)
def test_only_the_harmful_one_is_reported(tmp_path, name):
    PAIRS[name].check(tmp_path)
