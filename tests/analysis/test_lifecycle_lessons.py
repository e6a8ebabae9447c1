"""How packages start, wait for and close their workers safely. Each pair is that, beside the bug."""

import pytest
from pairs import Pair

PAIRS = {
    "one worker that is started on demand": Pair(
        "QL301",
        "self._worker is None",
        "chunk.is_large",
        """
        class Stream:
            def __init__(self):
                self._chunks, self._worker = queue.Queue(9), None

            def _work(self):
                while (chunk := self._chunks.get()) is not None:
                    print(chunk)

            def send_all(self, chunks):
                for chunk in chunks:
                    if HERE:
                        self._worker = threading.Thread(target=self._work)
                        self._worker.start()
                    self._chunks.put(str(chunk))
                self._chunks.put(None)
        """,
    ),
    "two stages that are alternatives": Pair(
        "QL301",
        "copy",
        "pin",
        """
        def pin(blocks):
            while blocks.get() is not None:
                print("pinned")

        def copy(blocks):
            while blocks.get() is not None:
                print("copied")

        def run(is_pinned):
            blocks = queue.Queue(9)
            threading.Thread(target=pin, args=(blocks,)).start()
            threading.Thread(target=HERE, args=(blocks,)).start()
            blocks.put(None)
        """,
    ),
    "a dropped sentinel that nobody misses": Pair(
        "QL301",
        "True",
        "False",
        """
        def work(jobs):
            while (job := jobs.get()) is not None:
                print(job)

        def run():
            jobs = queue.Queue(9)
            for _ in range(4):
                threading.Thread(target=work, args=(jobs,), daemon=HERE).start()
            for _ in range(4):
                try:
                    jobs.put_nowait(None)
                except queue.Full:
                    pass
        """,
    ),
    "a caught error in the last round": Pair(
        "QL204",
        "return",
        "pass",
        """
        class Batcher:
            def __init__(self, client):
                self._jobs, self._client = queue.Queue(9), client
                threading.Thread(target=self._run, daemon=True).start()

            def _run(self):
                while True:
                    job = self._jobs.get()
                    self._jobs.task_done()
                    if job.is_last:
                        try:
                            self._client.send(job)
                        except Exception:
                            return
                        HERE

            def flush(self, job):
                self._jobs.put(job, timeout=1)
                self._jobs.join()
        """,
    ),
    "a wait for an empty queue behind its sentinel": Pair(
        "QL103",
        "None",
        "'last'",
        """
        class Store:
            def __init__(self):
                self._commands = queue.Queue(9)
                threading.Thread(target=self._run, daemon=True).start()

            def _run(self):
                while (command := self._commands.get()) is not None:
                    print(command)

            def finish(self):
                self._commands.put(HERE)
                while not self._commands.empty():
                    time.sleep(0.1)
        """,
    ),
    "a semaphore that ends with its call": Pair(
        "QL208",
        "asyncio.Semaphore(4)",
        "shared",
        """
        shared = asyncio.Semaphore(4)

        async def serve(link):
            slots = HERE
            while True:
                await slots.acquire()
                job = await link.receive()
                try:
                    print(job)
                finally:
                    slots.release()
        """,
    ),
    "a task on the loop of a daemon thread": Pair(
        "QL303",
        "True",
        "False",
        """
        async def send(frames):
            while True:
                print(await frames.get())

        async def session():
            frames = asyncio.Queue(9)
            frames.put_nowait(1)
            await asyncio.create_task(send(frames))

        threading.Thread(target=lambda: asyncio.run(session()), daemon=HERE).start()
        """,
        is_packaged=False,
    ),
    "a handshake that no closer can reach yet": Pair(
        "QL308",
        "True",
        "False",
        """
        class Link:
            def __init__(self):
                self._pending = {}
                if not HERE:
                    self._listen()

            def _listen(self):
                self._reader = asyncio.create_task(self._read())

            async def _read(self):
                while True:
                    await asyncio.sleep(1)
                    if not (reply := self._pending.pop(0)).done():
                        reply.set_result(1)

            async def ask(self):
                if HERE:
                    self._listen()
                answer = self._pending[0] = asyncio.get_running_loop().create_future()
                return await answer

            def close(self):
                self._reader.cancel()
        """,
    ),
    "a waiter that expects to be cancelled": Pair(
        "QL308",
        "asyncio.CancelledError",
        "KeyError",
        """
        class Link:
            def __init__(self):
                self._pending, self._reader = {}, asyncio.create_task(self._read())

            async def _read(self):
                while True:
                    await asyncio.sleep(1)
                    if not (reply := self._pending.pop(0)).done():
                        reply.set_result(1)

            async def ask(self):
                answer = self._pending[0] = asyncio.get_running_loop().create_future()
                try:
                    return await answer
                except HERE:
                    raise

            def close(self):
                self._reader.cancel()
        """,
    ),
    "a worker that retries for senders who wait": Pair(
        "QL401",
        "command.answer.set_result(1)",
        "pass",
        """
        class Port:
            def __init__(self, device):
                self._commands, self._device = queue.Queue(), device
                threading.Thread(target=self._run, daemon=True).start()

            def _run(self):
                while True:
                    command = self._commands.get()
                    for _ in range(3):
                        try:
                            self._device.write(command)
                            break
                        except OSError:
                            time.sleep(1)
                    HERE

            def send(self, command):
                self._commands.put(command)
        """,
    ),
    "a wait with no loop, and nothing done after it": Pair(
        "QL602",
        "pass",
        "self._readers += 1",
        """
        class Gate:
            def __init__(self):
                self._changed, self._is_open, self._readers = threading.Condition(), False, 0

            def open(self):
                with self._changed:
                    self._is_open = True
                    self._changed.notify_all()

            def enter(self):
                with self._changed:
                    if not self._is_open:
                        self._changed.wait()
                    HERE
        """,
    ),
    "a way back to the lock that a stored value closes": Pair(
        "QL607",
        "self._pool = self._driver.pool()",
        "self._driver.pool()",
        """
        class Database:
            def __init__(self, driver):
                self._lock, self._driver, self._pool = threading.Lock(), driver, None

            def open(self):
                with self._lock:
                    HERE
                    self.migrate()

            def use(self, pool):
                self._pool = pool

            def migrate(self):
                if not self._pool:
                    self.open()
        """,
    ),
    "a join of a thread that has said that it is leaving": Pair(
        "QL605",
        "self._is_leaving",
        "self.is_wanted",
        """
        class Watcher:
            def __init__(self):
                self._lock, self._is_leaving = threading.Lock(), False
                self._thread = threading.Thread(target=self._run)
                self._thread.start()

            def _run(self):
                with self._lock:
                    self._is_leaving = True

            def renew(self):
                with self._lock:
                    if HERE:
                        self._thread.join()
        """,
    ),
    "a join of a thread that is seen to have ended": Pair(
        "QL605",
        "not self._thread.is_alive()",
        "self._thread.is_alive()",
        """
        class Manager:
            def __init__(self):
                self._lock, self._thread = threading.Lock(), threading.Thread(target=self._run)
                self._thread.start()

            def _run(self):
                with self._lock:
                    print("busy")

            def reap(self):
                with self._lock:
                    if HERE:
                        self._thread.join()
        """,
    ),
    "a task that waits for the last of a list": Pair(
        "QL207",
        "self._tasks[-1]",
        "asyncio.gather(*self._tasks)",
        """
        class Daemon:
            def __init__(self):
                self._tasks = []

            def start(self):
                self._tasks.append(asyncio.create_task(self._run()))

            async def _run(self):
                self._tasks.append(asyncio.create_task(asyncio.sleep(1)))
                await HERE
        """,
    ),
    "a direct put for when there is no loop": Pair(
        "QL802",
        "self._loop.call_soon_threadsafe(self._events.put_nowait, event)",
        "print(event)",
        """
        class Feed:
            def __init__(self, source, loop):
                self._events, self._source, self._loop = asyncio.Queue(9), source, loop
                threading.Thread(target=self._read, daemon=True).start()

            def _read(self):
                for event in self._source:
                    if self._loop:
                        HERE
                    else:
                        self._events.put_nowait(event)

            async def next(self):
                return await self._events.get()
        """,
    ),
    "a pending get on a queue that is made anew": Pair(
        "QL804",
        "self._out = asyncio.Queue(9)",
        "pass",
        """
        class Sender:
            def __init__(self):
                self._out, self._stop = asyncio.Queue(9), asyncio.Event()

            def reconnect(self):
                HERE

            async def next(self):
                getter = asyncio.create_task(self._out.get())
                await asyncio.wait({getter}, timeout=5)
                getter.cancel()
        """,
    ),
    "a call that goes with the kind of queue": Pair(
        "QL901",
        "self.is_threaded",
        "True",
        """
        class Streamer:
            def __init__(self, is_threaded=False):
                self.is_threaded = bool(is_threaded)
                if self.wants_tasks():
                    self._spans = asyncio.Queue(9)

            def next(self):
                if HERE:
                    return self._spans.get(block=False)
        """,
    ),
    "either of two kinds of queue behind one call": Pair(
        "QL203",
        "pass",
        "frontier.done()",
        """
        class InMemory:
            def __init__(self):
                self._pages = queue.Queue(9)

            def pop(self):
                return self._pages.get()

            def done(self):
                self._pages.task_done()

        class OnDisk:
            def __init__(self):
                self._rows = queue.Queue(9)

            def pop(self):
                return self._rows.get()

            def done(self):
                self._rows.task_done()

        def crawl(path):
            frontier = OnDisk() if path else InMemory()
            while True:
                print(frontier.pop())
                frontier.done()
                HERE
        """,
    ),
}


@pytest.mark.parametrize("name", PAIRS)
def test_only_the_harmful_one_is_reported(tmp_path, name):
    PAIRS[name].check(tmp_path)
