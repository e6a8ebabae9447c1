"""Waits, locks and answers that are reached by way of a helper, a default or a record."""

import pytest
from pairs import Pair

GUARDED = """
    import contextlib, functools

    def locked(method):
        @functools.wraps(method)
        def wrapper(self, *args):
            with self._lock:
                return method(self, *args)
        return wrapper

    class Table:
        def __init__(self):
            self._lock, self._rows = threading.HERE(), {{}}
        {}
    """

DECORATED = """
        @locked
        def size(self):
            return len(self._rows)

        @locked
        def add(self, key):
            self._rows[key] = self.size()
    """

MANAGED = """
        @contextlib.contextmanager
        def _held(self):
            with self._lock:
                yield

        def size(self):
            with self._held():
                return len(self._rows)

        def add(self, key):
            with self._held():
                self._rows[key] = self.size()
    """

BY_PROPERTY = """
    import functools

    class Table:
        @functools.cached_property
        def guard(self):
            return threading.HERE()

        def size(self):
            with self.guard:
                return 0

        def add(self, key):
            with self.guard:
                print(key, self.size())
    """

CLIENT = """
    import weakref

    class Slot:
        def __init__(self):
            self.filled, self.value = asyncio.Event(), None

    class Client:
        def __init__(self, link):
            self._link, self._open = link, {table}

        async def __aenter__(self):
            {start}

        async def ask(self, key, timeout=None):
            slot = self._open[key] = {slot}
            await self._link.send(key)
            {wait}

        async def _read(self):
            {loop}
                slot = self._open.pop(reply.key)
                {answer}
            {after}
    """
ANSWER = "if not slot.done(): slot.set_result(reply)"
FAIL_ALL = "for slot in self._open.values(): slot.cancel()"


def client(**changes):
    parts = {
        "table": "{}",
        "start": "self._reader = asyncio.create_task(self._read())",
        "slot": "asyncio.Future()",
        "wait": "return await slot",
        "loop": "async for reply in self._link:",
        "answer": ANSWER,
        "after": "",
    }
    return CLIENT.format(**parts | changes)


STREAM = """
    RUNNING = set()

    async def rows(source, timeout=None):
        ready = asyncio.Queue(9)

        async def fill():
            async for row in source:
                await ready.put(row)
            await ready.put({end})

        filler = asyncio.create_task(fill())
        {watch}
        found = []
        while not {is_end}:
            found.append(row)
        return found
    """


def stream(end="None", watch="", is_end="(row := await ready.get()) is None"):
    return STREAM.format(end=end, watch=watch, is_end=is_end)


SERVER = """
    import socket

    class Listener(threading.Thread):
        def __init__(self, ready, port):
            super().__init__(daemon=True)
            self._ready, self._port = ready, port

        def run(self):
            link = socket.create_server(("", self._port))
            self._ready.set()
            link.accept()

    def serve(port):
        ready = threading.Event()
        Listener(ready, port).start()
        HERE
    """

SLOTS = """
    SLOTS = asyncio.Semaphore(4)

    def _take():
        return SLOTS.acquire()

    def _give():
        SLOTS.release()

    async def ping():
        await _take()
        _give()

    async def fetch(link):
        HERE
        _give()
    """

RACE = """
    class Feed:
        def __init__(self):
            self._events, self._closed = asyncio.Queue(9), asyncio.Event()

        def post(self, event):
            self._events.put_nowait(event)

        async def read(self, handle):
            while True:
                getter = asyncio.create_task(self._events.get())
                closing = asyncio.create_task(self._closed.wait())
                await asyncio.wait({getter, closing}, return_when=asyncio.FIRST_COMPLETED)
                getter.cancel()
                HERE
    """

COUNTER = """
    class State:
        def __init__(self):
            self.lock = threading.HERE()

    class Counter:
        def __init__(self):
            {setup}

        {maker}

        def read(self):
            with {lock}:
                return 0

        def report(self):
            with {lock}:
                return self.read()
    """
ON_FIRST_USE = """def _guard(self):
            self._lock = self._lock or threading.HERE()
            return self._lock"""


def counter(setup="self._lock = None", maker="", lock="self._lock"):
    return Pair("QL607", "RLock", "Lock", COUNTER.format(setup=setup, maker=maker, lock=lock))


POLLER = """
    class Poller{base}:
        def __init__(self, link):
            super().__init__()
            self._link, self._is_on = link, True

        def start(self):
            {start}

        def run(self):
            while self._is_on:
                if not self._link.read():
                    HERE

        def stop(self):
            self._is_on = False
            {join}
    """
THREAD_OF_ITS_OWN = "self._thread = threading.Thread(target=self.run); self._thread.start()"
TIMER = "self._timer = threading.Timer(1, self.run); self._timer.start()"

PAIRS = {
    "a lock in brackets": counter(setup="self._lock = (\n        threading.HERE()\n    )"),
    "a lock that a method makes": counter(maker="def open(self): self._lock = threading.HERE()"),
    "a lock from a getter": counter(maker=ON_FIRST_USE, lock="self._guard()"),
    "a lock in a part of the object": counter(setup="self._state = State()", lock="self._state.lock"),
    "a class of threads joins itself": Pair(
        "QL207",
        "break",
        "self.stop()",
        POLLER.format(base="(threading.Thread)", start="super().start()", join="self.join()"),
    ),
    "a worker stops itself in order to start again": Pair(
        "QL207",
        "self.start(); return",
        "self.stop(); self.start()",
        POLLER.format(base="", start=THREAD_OF_ITS_OWN, join="self._thread.join()"),
    ),
    "cancelling does not end a timer that has fired": Pair(
        "QL207",
        "self._timer.cancel()",
        "self.stop()",
        POLLER.format(base="", start=TIMER, join="self._timer.cancel(); self._timer.join()"),
    ),
    "a lock in a decorator": Pair("QL607", "RLock", "Lock", GUARDED.format(DECORATED)),
    "a lock in a context manager": Pair("QL607", "RLock", "Lock", GUARDED.format(MANAGED)),
    "a lock behind a property": Pair("QL607", "RLock", "Lock", BY_PROPERTY),
    "a timeout that is None by default": Pair(
        "QL308", "timeout or 30", "timeout", client(wait="return await asyncio.wait_for(slot, HERE)")
    ),
    "a default that is replaced": Pair(
        "QL308",
        "30",
        "None",
        client(wait="await asyncio.wait_for(slot, HERE if timeout is None else timeout)"),
    ),
    "a table of weak references": Pair(
        "QL308", FAIL_ALL, "", client(table="weakref.WeakValueDictionary()", after="HERE")
    ),
    "a reader in a task group that stays open": Pair(
        "QL308",
        FAIL_ALL,
        "",
        client(
            start="group = asyncio.TaskGroup(); await group.__aenter__(); group.create_task(self._read())",
            after="HERE",
        ),
    ),
    "an event in a record of the request": Pair(
        "QL308",
        "for slot in self._open.values(): slot.filled.set()",
        "",
        client(slot="Slot()", wait="await slot.filled.wait()", answer="slot.filled.set()", after="HERE"),
    ),
    "one batch is not the whole input": Pair(
        "QL308",
        "for reply in await self._link.batch():",
        "async for reply in self._link:",
        client(loop="HERE", answer=f"self._link.ack(reply)\n                {ANSWER}"),
    ),
    "a callback that only forgets the task": Pair(
        "QL304",
        "lambda task: ready.put_nowait(None)",
        "RUNNING.discard",
        stream(watch="filler.add_done_callback(HERE)"),
    ),
    "the same in a lambda": Pair(
        "QL304",
        "source.abort(task)",
        "RUNNING.discard(task)",
        stream(watch="filler.add_done_callback(lambda task: HERE)"),
    ),
    "a get whose timeout is None by default": Pair(
        "QL304", "30", "timeout", stream(is_end="(row := await asyncio.wait_for(ready.get(), HERE)) is None")
    ),
    "an ellipsis as the sentinel": Pair(
        "QL304",
        "filler.add_done_callback(source.abort)",
        "",
        stream("...", "HERE", "(row := await ready.get()) is Ellipsis"),
    ),
    "an exception as the sentinel": Pair(
        "QL304",
        "filler.add_done_callback(source.abort)",
        "",
        stream("StopIteration()", "HERE", "isinstance(row := await ready.get(), StopIteration)"),
    ),
    "waiting for a worker to be ready": Pair("QL304", "ready.wait(5)", "ready.wait()", SERVER),
    "a slot that helpers take and give": Pair(
        "QL208", "await link.read(); await _take()", "await _take(); await link.read()", SLOTS
    ),
    "a manager with no finally": Pair(
        "QL208",
        "try: yield\n        finally: self._lock.release()",
        "yield\n        self._lock.release()",
        """
        import contextlib

        class Device:
            def __init__(self):
                self._lock = threading._RLock()

            @contextlib.contextmanager
            def held(self):
                self._lock.acquire()
                HERE
        """,
    ),
    "a failed try holds no slot": Pair(
        "QL404",
        "not SLOTS.acquire(blocking=False)",
        "SLOTS.acquire(blocking=False)",
        """
        SLOTS = threading.Semaphore(1)

        def _work():
            if HERE:
                SLOTS.acquire()
            SLOTS.release()

        def start():
            threading.Thread(target=_work).start()
        """,
    ),
    "the columns of a batch": Pair(
        "QL308",
        "",
        "self._task.cancel()",
        """
        class Batcher:
            def __init__(self):
                self._asked = asyncio.Queue(9)
                self._task = asyncio.create_task(self._run())

            async def _run(self):
                while True:
                    batch = [await self._asked.get() for _ in range(8)]
                    texts, answers = zip(*batch)
                    for answer in answers:
                        if not answer.done():
                            answer.set_result(len(texts))

            async def ask(self, text):
                answer = asyncio.Future()
                await self._asked.put((text, answer))
                return await answer

            def close(self):
                pass; HERE
        """,
    ),
    "a loop that is cancelled only to end it": Pair("QL804", "handle(getter)", "yield getter.result()", RACE),
    "a check with a margin": Pair(
        "QL101",
        "100",
        "0",
        """
        def trim(frames):
            backlog = queue.Queue(500)

            def drop():
                while backlog.qsize() > HERE:
                    backlog.get()

            for frame in frames:
                backlog.put_nowait(frame)
            for _ in range(4):
                threading.Thread(target=drop).start()
        """,
    ),
    "a timeout wakes the loop": Pair(
        "QL802",
        "asyncio.wait_for(updates.get(), 1)",
        "updates.get()",
        """
        async def follow(source):
            updates = asyncio.Queue(9)
            threading.Thread(target=lambda: updates.put_nowait(source), daemon=True).start()
            return await HERE
        """,
    ),
    "a full queue holds up its producer by design": Pair(
        "QL801",
        "rows.put(await link.read())",
        "await link.send(rows.get())",
        """
        async def relay(link, store):
            rows = queue.Queue(9)
            store.attach(rows)
            while True:
                HERE
        """,
    ),
}


@pytest.mark.parametrize("name", PAIRS)
def test_only_the_harmful_one_is_reported(tmp_path, name):
    PAIRS[name].check(tmp_path)
