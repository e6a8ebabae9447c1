"""Bugs that were seeded into published packages and missed, each beside the code as it was."""

import pytest
from pairs import Pair

PAIRS = {
    "a stream that is read in a thread can break off": Pair(
        "QL304",
        "prompt.splitlines()",
        "self._client().converse(prompt).get('stream')",
        """
        import llms

        class Chat:
            def _client(self):
                return llms.Client()

            async def ask(self, prompt):
                loop, words = asyncio.get_running_loop(), asyncio.Queue(9)

                def read():
                    for word in HERE:
                        loop.call_soon_threadsafe(words.put_nowait, word)
                    loop.call_soon_threadsafe(words.put_nowait, None)

                threading.Thread(target=read, daemon=True).start()
                while (word := await words.get()) is not None:
                    print(word)
        """,
    ),
    "a field that is replaced by a part of itself": Pair(
        "QL304",
        "rows",
        "rows.fetch()",
        """
        class Reader:
            def __init__(self, rows):
                self._rows = HERE

            def descend(self):
                self._rows = self._rows.get("rows")

            def read(self):
                ready = queue.Queue(9)

                def produce():
                    for row in self._rows.get("rows"):
                        ready.put(row)
                    ready.put(None)

                self.descend()
                threading.Thread(target=produce, daemon=True).start()
                return list(iter(ready.get, None))
        """,
    ),
    "a worker can die with the slot that was taken for it": Pair(
        "QL208",
        "print(name)",
        "open(name).close()",
        """
        async def check(name, slots):
            HERE
            slots.release()

        async def main(names):
            slots, tasks = asyncio.Semaphore(2), []
            for name in names:
                await slots.acquire()
                tasks.append(asyncio.create_task(check(name, slots)))
            await asyncio.gather(*tasks)

        asyncio.run(main(input().split()))
        """,
        is_packaged=False,
    ),
    "a lock that is made again is still the same lock": Pair(
        "QL607",
        "RLock",
        "Lock",
        """
        class Cache:
            def __init__(self):
                self._lock = threading.HERE()

            def __setstate__(self, state):
                self._lock = threading.HERE()

            def size(self):
                with self._lock:
                    return 0

            def report(self):
                with self._lock:
                    print(self.size())
        """,
    ),
    "one way to close can fall short where another does not": Pair(
        "QL301",
        "self.shrink(self._count)",
        "self._jobs.put(None)",
        """
        class Pool:
            def __init__(self, count):
                self._count, self._jobs = count, queue.Queue(9)
                self._threads = [threading.Thread(target=self._work) for _ in range(count)]
                for thread in self._threads:
                    thread.start()

            def _work(self):
                while self._jobs.get() is not None:
                    print("a job")

            def shrink(self, count):
                for _ in range(count):
                    self._jobs.put(None)

            def close(self):
                HERE
                for thread in self._threads:
                    thread.join()
        """,
    ),
    "data that is mostly well formed does not hide a likelier error": Pair(
        "QL304",
        "reply = prompt",
        "reply = await ask(prompt)",
        """
        async def stream(ask, prompt):
            events = asyncio.Queue(9)

            async def produce():
                HERE
                await events.put(json.dumps(reply))
                await events.put(None)

            producer = asyncio.create_task(produce())
            while (event := await events.get()) is not None:
                print(event)
        """,
    ),
    "a catch-all further out does not excuse a handler for the wrong class": Pair(
        "QL104",
        "queue.Empty",
        "TimeoutError",
        """
        class Mailer:
            def __init__(self):
                self._letters = queue.Queue(9)

            def _next(self):
                try:
                    return self._letters.get(timeout=1)
                except HERE:
                    return None

            def serve(self, send):
                try:
                    send(self._next())
                except Exception:
                    print("the mailer has crashed")
        """,
    ),
    "a join that is given up still shows a worker that acknowledges nothing": Pair(
        "QL202",
        "self._lines.task_done()",
        "pass",
        """
        class Log:
            def __init__(self):
                self._lines = asyncio.Queue(9)
                self._writer = asyncio.create_task(self._write())

            async def _write(self):
                while True:
                    print(await self._lines.get())
                    HERE

            async def close(self):
                await self._lines.put("bye")
                await asyncio.wait_for(self._lines.join(), 5)
        """,
    ),
    "workers that are cancelled after the wait for them each need a sentinel": Pair(
        "QL301",
        "count",
        "1",
        """
        async def work(jobs):
            while (job := await jobs.get()) is not None:
                print(job)

        async def run(count):
            jobs = asyncio.Queue(9)
            workers = [asyncio.create_task(work(jobs)) for _ in range(count)]
            try:
                for _ in range(HERE):
                    await jobs.put(None)
                await asyncio.gather(*workers)
            finally:
                for worker in workers:
                    worker.cancel()
        """,
    ),
    "a method for giving up does not end a graceful close": Pair(
        "QL301",
        "len(self._workers)",
        "1",
        """
        class Bus:
            def __init__(self):
                self._events, self._workers = asyncio.Queue(9), []

            async def close(self):
                for _ in range(HERE):
                    await self._events.put(None)
                await asyncio.gather(*self._workers)

            def abort(self):
                for worker in self._workers:
                    worker.cancel()

            def open(self, count):
                self._start(count)

            def _start(self, count):
                for _ in range(count):
                    self._workers.append(asyncio.create_task(self._work()))

            async def _work(self):
                while await self._events.get() is not None:
                    print("an event")
        """,
    ),
    "a sentinel can be told by its type": Pair(
        "QL301",
        "count",
        "1",
        """
        def work(jobs):
            while True:
                job = jobs.get()
                if type(job) is str and job == "QUIT":
                    break

        def run(count):
            jobs = queue.Queue(9)
            for _ in range(count):
                threading.Thread(target=work, args=(jobs,)).start()
            for _ in range(HERE):
                jobs.put("QUIT")
        """,
    ),
    "an item is known where its get is one of several callees": Pair(
        "QL301",
        "self._count",
        "1",
        """
        class Pool:
            def __init__(self, count, source=None):
                self._count, self._jobs = count, queue.Queue(9)
                self._take = source or self._jobs.get
                for _ in range(count):
                    threading.Thread(target=self._work).start()

            def _work(self):
                while self._take() is not None:
                    print("a job")

            def close(self):
                for _ in range(HERE):
                    self._jobs.put(None)
        """,
    ),
    "a queue is reached through the class of an instance": Pair(
        "QL803",
        "await type(self)._turns.put(1); await self.__class__._turns.put(2)",
        "type(self)._turns.put(1)",
        """
        class Console:
            _turns = asyncio.Queue(9)

            async def ask(self):
                HERE
        """,
    ),
    "a singleton makes its queue in __new__": Pair(
        "QL901",
        "self._events.put(event)",
        "self._events.append(event)",
        """
        class Bus:
            _only = None

            def __new__(cls):
                if cls._only is None:
                    cls._only = super().__new__(cls)
                    cls._only._events = queue.Queue(9)
                return cls._only

            def publish(self, event):
                HERE
        """,
    ),
    "each call of a singleton gives the one instance": Pair(
        "QL205",
        "threading.Thread(target=serve, args=(Bus(),), daemon=True).start()",
        "pass",
        """
        class Bus:
            _only = None

            def __new__(cls):
                if cls._only is None:
                    cls._only = super().__new__(cls)
                return cls._only

            def __init__(self):
                if not hasattr(self, "_events"):
                    self._events = queue.Queue(9)

            def send(self):
                self._events.put("hello")
                self._events.join()

        def serve(bus):
            while True:
                bus._events.get()
                bus._events.task_done()

        HERE
        Bus().send()
        """,
        is_packaged=False,
    ),
    "a sentinel can be told by the type of a constant": Pair(
        "QL301",
        "count",
        "1",
        """
        STOP = "stop"

        def work(jobs):
            while True:
                job = jobs.get()
                if type(job) == type(STOP) and job == STOP:
                    break

        def run(count):
            jobs = queue.Queue(9)
            for _ in range(count):
                threading.Thread(target=work, args=(jobs,)).start()
            for _ in range(HERE):
                jobs.put(STOP)
        """,
    ),
    "a factory passes __init__ by": Pair(
        "QL803",
        "await frames._queue.put(frame)",
        "frames._queue.put(frame)",
        """
        class Frames:
            @classmethod
            def create(cls):
                made = cls.__new__(cls)
                made._queue = asyncio.Queue(9)
                return made

        async def start(frame):
            frames = Frames.create()
            HERE
        """,
    ),
    "a function that a thread hands on is called off the loop": Pair(
        "QL802",
        "loop.call_soon_threadsafe(updates.put_nowait, update)",
        "updates.put_nowait(update)",
        """
        async def download(client):
            loop, updates = asyncio.get_running_loop(), asyncio.Queue(9)

            def report(update):
                HERE

            threading.Thread(target=lambda: client.fetch(on_progress=report), daemon=True).start()
            return await updates.get()
        """,
    ),
    "a get that runs as a task is not woken from a thread either": Pair(
        "QL802",
        "loop.call_soon_threadsafe(lines.put_nowait, input())",
        "lines.put_nowait(input())",
        """
        async def ask():
            loop, lines = asyncio.get_running_loop(), asyncio.Queue(9)

            def read():
                HERE

            threading.Thread(target=read, daemon=True).start()
            line = asyncio.ensure_future(lines.get())
            return await asyncio.wait_for(line, 9)
        """,
    ),
    "a process pool reads its input only as fast as its workers": Pair(
        "QL403",
        "multiprocessing.Pool()",
        "multiprocessing.pool.ThreadPool()",
        """
        import multiprocessing.pool, sys

        if __name__ == "__main__":
            with HERE as pool:
                for length in pool.imap(len, sys.stdin):
                    print(length)
        """,
        is_packaged=False,
    ),
}


@pytest.mark.parametrize("name", PAIRS)
def test_only_the_harmful_one_is_reported(tmp_path, name):
    PAIRS[name].check(tmp_path)
