"""Answers that come too late, from the wrong thread or not at all, in a package."""

import pytest
from pairs import Pair

BATCHER = """
    class Batcher:
        def __init__(self):
            self._asked = asyncio.Queue(9)
            self._task = asyncio.create_task(self._serve())

        async def ask(self, text):
            answer = asyncio.get_running_loop().create_future()
            await self._asked.put((text, answer))
            return await {}

        async def _serve(self):
            while True:
                text, answer = await self._asked.get()
                {}answer.set_result(text)
    """

BRIDGE = """
    class Bridge:
        def __init__(self, loop):
            self._loop = loop

        def run(self, work):
            try:
                running = asyncio.get_running_loop()
            except RuntimeError:
                return asyncio.run(work)
            return asyncio.run_coroutine_threadsafe(work, HERE).result(timeout=5)
    """

POOL = """
    class Pool:
        def __init__(self):
            self._idle, self._closed = asyncio.Queue(9), False

        async def take(self):
            if self._closed:
                raise RuntimeError("closed")
            return await self._idle.get()

        def offer(self, link):
            if {}:
                self._idle.put_nowait(link)

        def close(self):
            self._closed = True
            {}
    """

SENDER = """
    import atexit

    class Sender:
        def __init__(self):
            self._outbox, self._running = queue.Queue(9), True
            self._thread = threading.Thread(target=self._send, daemon=True)
            self._thread.start()
            atexit.register(self._stop)

        def send(self, line):
            self._outbox.put(line)

        def flush(self):
            self._outbox.join()

        def _stop(self):
            HERE
            self._running = False
            self._thread.join()

        def _send(self):
            while self._running:
                try:
                    print(self._outbox.get(timeout=1))
                except queue.Empty:
                    continue
                self._outbox.task_done()
    """

SESSION = """
    class Session:
        def __init__(self, link):
            self._lock, self._link = threading.Lock(), link

        def __enter__(self):
            HERE

        def __exit__(self, *error):
            self._lock.release()
    """

SIGNAL = """
    async def main():
        loop, ready = asyncio.get_running_loop(), asyncio.Event()

        def load():
            time.sleep(1)
            HERE

        threading.Thread(target=load).start()
        await ready.wait()

    asyncio.run(main())
    """

EXECUTOR = """
    from concurrent.futures import Future

    class Runner:
        def __init__(self):
            self._jobs = queue.Queue(9)
            threading.Thread(target=self._serve, daemon=True).start()

        def submit(self, job):
            result = Future()
            self._jobs.put((job, result))
            return result

        def _serve(self):
            while True:
                job, result = self._jobs.get()
                try:
                    result.set_result(job())
                HERE
    """

READ_AHEAD = """
    class ReadAhead:
        def __init__(self, rows):
            self._rows = queue.Queue(2)
            threading.Thread(target=self._load, args=(rows,), daemon=HERE).start()

        def _load(self, rows):
            try:
                for row in rows:
                    self._rows.put(row)
            finally:
                self._rows.put(None)

        def __next__(self):
            if (row := self._rows.get()) is None:
                raise StopIteration
            return row
    """

RECONNECTS = """
    class Client:
        def __init__(self):
            self._lock, self._link = asyncio.Lock(), None

        async def connect(self, dial):
            await self._lock.acquire()
            HERE
            try:
                self._link = await dial()
            finally:
                self._lock.release()

        async def drop(self):
            await self._lock.acquire()
            try:
                self._link = None
            finally:
                self._lock.release()
    """

TAKES_ALL = """
    class Gate:
        def __init__(self, width):
            self._slots, self._width = threading.Semaphore(width), width

        def alone(self, work):
            HERE
            try:
                work()
            finally:
                for _ in range(self._width):
                    self._slots.release()
    """

POLLS = """
    def prefetched(rows):
        ready = queue.Queue(9)

        def load():
            for row in rows:
                ready.put(row)
            ready.put(None)

        threading.Thread(target=load, daemon=True).start()
        found = []
        while True:
            try:
                row = ready.get(timeout=1)
            except queue.Empty:
                HERE
            if row is None:
                return found
            found.append(row)
    """

FAN_OUT = """
    async def squares(numbers):
        results = asyncio.Queue(HERE)

        async def square(number):
            await results.put(number * number)

        tasks = [asyncio.create_task(square(number)) for number in numbers]
        for _ in tasks:
            yield await results.get()
    """

READER = """
    class Client:
        def __init__(self, link):
            self._pending = {{}}
            self._reader = asyncio.create_task(self._read(link))

        async def _read(self, link):
            while True:
                reply = self._pending.pop(await link.recv(), None)
                if reply {}:
                    reply.set_result(1)

        async def ask(self, name):
            reply = self._pending[name] = asyncio.get_running_loop().create_future()
            try:
                return await asyncio.wait_for(reply, 5)
            except TimeoutError:
                {}
                raise
    """

PROTOCOL = """
    class Client(asyncio.Protocol):
        def __init__(self):
            self._pending = []

        def data_received(self, data):
            self._pending.pop().set_result(data)

        def connection_lost(self, error):
            HERE

        async def ask(self):
            reply = asyncio.get_running_loop().create_future()
            self._pending.append(reply)
            return await reply
    """

PAIRS = {
    "a late reply is passed over": Pair("QL204", "and not reply.done()", "", READER.format("HERE", "")),
    "the request is popped": Pair("QL204", "self._pending.pop(name)", "", READER.format("", "HERE")),
    "the request is deleted": Pair("QL204", "del self._pending[name]", "", READER.format("", "HERE")),
    "a lost connection fails each request": Pair(
        "QL308",
        "[reply.set_exception(OSError()) for reply in self._pending]",
        "pass",
        PROTOCOL,
        is_packaged=False,
    ),
    "each of many workers finds room": Pair("QL306", "", "2", FAN_OUT),
    "a job's error is passed on": Pair(
        "QL204", "except Exception as error: result.set_exception(error)", "finally: pass", EXECUTOR
    ),
    "the reader is a daemon": Pair("QL306", "True", "False", READ_AHEAD),
    "a return before the try": Pair("QL208", "", "if self._link: return", RECONNECTS),
    "a loop takes every slot": Pair(
        "QL208",
        "for _ in range(self._width): self._slots.acquire()",
        "self._slots.acquire(); work()",
        TAKES_ALL,
    ),
    "a timeout ends the loop": Pair("QL304", "return found", "continue", POLLS),
    "the future is tested": Pair("QL204", "if not answer.done(): ", "", BATCHER.format("answer", "HERE")),
    "the future is shielded": Pair("QL204", "asyncio.shield(answer)", "answer", BATCHER.format("HERE", "")),
    "the loop is another thread's": Pair("QL207", "self._loop", "running", BRIDGE),
    "items still come back": Pair("QL308", "link", "not self._closed", POOL.format("HERE", "")),
    "closing wakes the waiter": Pair(
        "QL308", "self._idle.put_nowait(None)", "", POOL.format("not self._closed", "HERE")
    ),
    "the exit handler flushes": Pair("QL307", "self.flush()", "", SENDER),
    "the lock is taken last": Pair(
        "QL208",
        "self._link.connect(); self._lock.acquire()",
        "self._lock.acquire(); self._link.connect()",
        SESSION,
    ),
    "the loop sets the event": Pair(
        "QL802", "loop.call_soon_threadsafe(ready.set)", "ready.set()", SIGNAL, is_packaged=False
    ),
}


@pytest.mark.parametrize("name", PAIRS)
def test_only_the_harmful_one_is_reported(tmp_path, name):
    PAIRS[name].check(tmp_path)
