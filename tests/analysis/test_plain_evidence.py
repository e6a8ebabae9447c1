"""In a package only the plainest evidence fails a run. Each pair is that, beside a kind that is a note."""

import pytest
from linting import lint_text, verdicts
from pairs import Pair

PAIRS = {
    "a get from a full queue": Pair(
        "QL101",
        "self._frames.full()",
        "not self._frames.empty()",
        """
        class Camera:
            def __init__(self):
                self._frames = queue.Queue(9)
                threading.Thread(target=self._show, daemon=True).start()

            def _show(self):
                while True:
                    print(self._frames.get())

            def offer(self, frame):
                if HERE:
                    self._frames.get()
                self._frames.put(frame, timeout=1)
        """,
    ),
    "a wait for an empty queue and for more": Pair(
        "QL103",
        "self._open or not self._jobs.empty()",
        "not self._jobs.empty()",
        """
        class Sender:
            def __init__(self):
                self._jobs, self._open = queue.Queue(9), 0
                threading.Thread(target=self._send, daemon=True).start()

            def _send(self):
                while True:
                    print(self._jobs.get())
                    self._open -= 1

            def add(self, job):
                self._open += 1
                self._jobs.put(job)

            def flush(self):
                while HERE:
                    time.sleep(0.1)
        """,
    ),
    "items that a later stage acknowledges": Pair(
        "QL202",
        "self._jobs.task_done()",
        "pass",
        """
        class Sink:
            def __init__(self):
                self._jobs, self._sent = queue.Queue(9), queue.Queue(9)
                threading.Thread(target=self._send, daemon=True).start()
                threading.Thread(target=self._confirm, daemon=True).start()

            def _send(self):
                while True:
                    self._sent.put(self._jobs.get())

            def _confirm(self):
                while self._sent.get():
                    HERE
                self._jobs.put_nowait(0)
                self._jobs.task_done()

            def write(self, job):
                self._jobs.put(job)
                self._jobs.join()
        """,
    ),
    "a handler that discards the rest while an item is held": Pair(
        "QL203",
        "pass",
        "jobs.task_done()",
        """
        async def work(jobs: asyncio.Queue, handle):
            while True:
                job = await jobs.get()
                try:
                    await handle(job)
                    HERE
                except Exception:
                    while not jobs.empty():
                        jobs.get_nowait()
                        jobs.task_done()
                finally:
                    jobs.task_done()
        """,
    ),
    "a cancel in a handler before a join": Pair(
        "QL205",
        "pass",
        "worker.cancel()",
        """
        async def work(jobs):
            while True:
                await jobs.get()
                jobs.task_done()

        async def send(link):
            jobs = asyncio.Queue(9)
            worker = asyncio.create_task(work(jobs))
            try:
                await jobs.put(await link.read())
            except OSError:
                worker.cancel()
            HERE
            await jobs.join()
        """,
    ),
    "a permit that is only tried for": Pair(
        "QL208",
        "if not self._slots.acquire(blocking=False): return",
        "self._slots.acquire()",
        """
        class Gate:
            def __init__(self):
                self._slots = threading.Semaphore(4)

            def run(self, path, is_loud):
                HERE
                if is_loud:
                    open(path).close()
                try:
                    print(path)
                finally:
                    self._slots.release()
        """,
    ),
    "a get after a check that it cannot block": Pair(
        "QL303",
        "not self._out.empty()",
        "self._port.is_ready",
        """
        class Port:
            def __init__(self, port):
                self._out, self._port, self._stop = queue.Queue(9), port, threading.Event()
                self._thread = threading.Thread(target=self._run)
                self._thread.start()

            def _run(self):
                while not self._stop.is_set():
                    if HERE:
                        print(self._out.get())

            def send(self, data):
                self._out.put(data)

            def close(self):
                self._stop.set()
                self._thread.join()
        """,
    ),
    "a producer that sends on any error": Pair(
        "QL304",
        "Exception",
        "TimeoutError",
        """
        def ahead(path):
            ready = queue.Queue()

            def fill():
                lines = open(path)
                try:
                    ready.put(lines.read())
                except HERE:
                    ready.put("")
                ready.put(None)

            threading.Thread(target=fill).start()
            return list(iter(ready.get, None))
        """,
    ),
    "a closer that needs the waiter's lock": Pair(
        "QL308",
        "self._lock",
        "self._other",
        """
        class Reader:
            def __init__(self, link):
                self._link, self._lock, self._other = link, asyncio.Lock(), asyncio.Lock()
                self._ready = asyncio.Queue(4)
                self._task = asyncio.create_task(self._fill())

            async def _fill(self):
                for _ in range(9):
                    await asyncio.sleep(1)
                    await self._ready.put("row")
                await self._ready.put(None)

            async def read(self):
                async with self._lock:
                    while (row := await self._ready.get()) is not None:
                        print(row)

            async def close(self):
                async with HERE:
                    self._task.cancel()
        """,
    ),
    "a handler for a full queue that only passes it on": Pair(
        "QL401",
        "raise",
        "print('dropped')",
        """
        class Outbox:
            def __init__(self, link):
                self._events = queue.Queue()
                threading.Thread(target=self._read, args=(link,), daemon=True).start()

            def _read(self, link):
                while True:
                    try:
                        self._events.put_nowait(link.recv())
                    except queue.Full:
                        HERE

            def take(self):
                return self._events.get()
        """,
    ),
    "None that a test keeps off a priority queue": Pair(
        "QL502",
        "job is not None",
        "is_urgent",
        """
        def plan(jobs: list, is_urgent):
            due = queue.PriorityQueue(len(jobs))
            for number in jobs:
                job = None
                if number:
                    job = 5
                if HERE:
                    due.put(job)
            return due.get()
        """,
    ),
    "workers that each write a file and read none": Pair(
        "QL601",
        "'0'",
        "open('total').read()",
        """
        def work():
            text = HERE
            with open("total", "w") as file:
                file.write(text + "1")

        for _ in range(4):
            threading.Thread(target=work).start()
        """,
        is_packaged=False,
    ),
    "a removal that expects to find nothing": Pair(
        "QL602",
        "IndexError",
        "KeyError",
        """
        class Results:
            def __init__(self):
                self._ready, self._items = threading.Condition(), []

            def add(self, item):
                with self._ready:
                    self._items.append(item)
                    self._ready.notify()

            def take(self):
                with self._ready:
                    if not self._items:
                        self._ready.wait()
                    try:
                        return self._items.pop()
                    except HERE:
                        return None
        """,
    ),
    "a callee that takes the lock only for some arguments": Pair(
        "QL607",
        "key is None",
        "self.is_stale",
        """
        class Signer:
            def __init__(self):
                self._lock = threading.Lock()

            def sign(self, key=None):
                if HERE:
                    with self._lock:
                        print("loading")

            def rotate(self, key):
                with self._lock:
                    self.sign(key)
        """,
    ),
    "an await under a thread lock that keeps nothing": Pair(
        "QL607",
        "await self._link.close()",
        "self._token = await self._link.token()",
        """
        class Policy:
            def __init__(self, link):
                self._link, self._lock = link, threading.Lock()

            async def on_request(self):
                with self._lock:
                    HERE
        """,
    ),
    "a loop that a thread runs for itself": Pair(
        "QL801",
        "threading.Thread(target=lambda: asyncio.run(pump())).start()",
        "asyncio.run(pump())",
        """
        def bridge(source, reader):
            ready = queue.Queue(2)
            reader.attach(ready)

            async def beat():
                await asyncio.Event().wait()

            async def pump():
                asyncio.create_task(beat())
                while True:
                    await source.send(ready.get())

            HERE
        """,
    ),
    "a pending get that a helper is given": Pair(
        "QL804",
        "discard(getter)",
        "discard(None)",
        """
        def discard(*tasks):
            print(tasks)

        class Server:
            def __init__(self):
                self._replies = asyncio.Queue(9)

            async def ask(self, app):
                getter = asyncio.create_task(self._replies.get())
                await asyncio.wait({getter, app}, return_when=asyncio.FIRST_COMPLETED)
                HERE
        """,
    ),
}


@pytest.mark.parametrize("name", PAIRS)
def test_only_the_harmful_one_is_reported(tmp_path, name):
    PAIRS[name].check(tmp_path)


def test_the_blocking_puts_of_one_coroutine_are_one_finding(tmp_path):
    text = """
        import queue

        async def feed(source, player):
            sounds = queue.Queue(4)
            player.attach(sounds)
            async for sound in source:
                sounds.put(sound)
            sounds.put(None)
    """
    assert verdicts(lint_text(tmp_path, text)) == ["QL801 warning"]
