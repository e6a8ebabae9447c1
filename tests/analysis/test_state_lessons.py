"""What a path knows of flags, cells and fields, where forgetting it gave false alarms or hid a bug."""

import pytest
from pairs import Pair

PAIRS = {
    "a flag that was tested under the lock": Pair(
        "QL607",
        "self._is_open",
        "self._is_wanted",
        """
        class Session:
            def __init__(self, is_wanted):
                self._lock, self._is_open, self._is_wanted = threading.Lock(), False, is_wanted

            def open(self):
                with self._lock:
                    self._is_open = True

            def send(self, text):
                if not self._is_open:
                    self.open()
                print(text)

            def close(self):
                with self._lock:
                    if HERE:
                        self.send("bye")
                        self._is_open = False
        """,
    ),
    "a counter in a list of one": Pair(
        "QL602",
        "while left[0] != 0: done.wait()",
        "done.wait()",
        """
        done, left = threading.Condition(), [3]

        def work():
            with done:
                left[0] -= 1
                done.notify_all()

        for _ in range(3):
            threading.Thread(target=work).start()
        with done:
            HERE
        """,
        is_packaged=False,
    ),
    "a stop flag in a dict": Pair(
        "QL303",
        "jobs.put(0)",
        "pass",
        """
        jobs, state = queue.Queue(5), {"is_on": True}

        def work():
            while state["is_on"]:
                print(jobs.get())

        worker = threading.Thread(target=work)
        worker.start()
        jobs.put(1)
        state["is_on"] = False
        HERE
        worker.join()
        """,
        is_packaged=False,
    ),
    "a helper gives None for no loan": Pair(
        "QL208",
        "slot is not None",
        "self._is_kept",
        """
        import contextlib

        class Slots:
            def __init__(self, count, is_kept):
                self._free, self._is_kept = queue.Queue(count), is_kept
                for number in range(count):
                    self._free.put(number)

            def _take(self, timeout):
                try:
                    return self._free.get(timeout=timeout)
                except queue.Empty:
                    return None

            @contextlib.contextmanager
            def slot(self, timeout=None):
                slot = self._take(timeout)
                try:
                    yield slot
                except Exception as error:
                    print(error)
                finally:
                    if HERE:
                        self._free.put_nowait(slot)
        """,
    ),
    "a loop tidies up before its test": Pair(
        "QL602",
        "continue",
        "return self._idle.pop()",
        """
        class Pool:
            def __init__(self):
                self._ready, self._idle = asyncio.Condition(), []

            async def take(self):
                async with self._ready:
                    while True:
                        for _ in range(len(self._idle) - 9):
                            self._idle.pop()
                        if self._idle:
                            return self._idle.pop()
                        await self._ready.wait()
                        HERE

            async def give(self, link):
                async with self._ready:
                    self._idle.append(link)
                    self._ready.notify()

            async def clear(self):
                async with self._ready:
                    self._idle.clear()
        """,
    ),
    "a check on one of two kinds of queue": Pair(
        "QL303",
        "not self._jobs.empty()",
        "self._source.is_ready()",
        """
        class Buffer:
            def empty(self):
                return not self.pipe.poll()

        class Editor:
            def __init__(self, source):
                self._jobs = queue.Queue(5) if source else Buffer()
                self._is_over, self._source = False, source
                self._worker = threading.Thread(target=self._run)
                self._worker.start()

            def _run(self):
                while not self._is_over:
                    if HERE:
                        print(self._jobs.get())

            def add(self, job):
                self._jobs.put(job)

            def close(self):
                self._is_over = True
                self._worker.join()
        """,
    ),
    "each of many objects has a worker of its own": Pair(
        "QL207",
        "self.peer.close()",
        "self.close()",
        """
        class Link:
            def __init__(self, socket, peer):
                self.socket, self.peer = socket, peer
                self.reader = threading.Thread(target=self.read, daemon=True)
                self.reader.start()

            def read(self):
                if not self.socket.recv(99):
                    HERE

            def close(self):
                self.reader.join()

        def serve(server, link):
            while True:
                link = Link(server.accept(), link)

        serve(open_server(), None)
        """,
        is_packaged=False,
    ),
    "the new value waits in a variable": Pair(
        "QL601",
        "amount + 1",
        "self.total + amount",
        """
        class Till:
            total = 0

            async def add(self, amount):
                total = HERE
                await asyncio.sleep(0.1)
                self.total = total

        async def main(till):
            await asyncio.gather(till.add(1), till.add(2))

        asyncio.run(main(Till()))
        """,
        is_packaged=False,
    ),
    "a job's result raises its error before the join": Pair(
        "QL201",
        "job.result()",
        "pass",
        """
        import concurrent.futures

        def upload(images, stop):
            while not stop.is_set():
                try:
                    image = images.get_nowait()
                except queue.Empty:
                    break
                open(image).read()
                images.task_done()

        def upload_all(paths):
            images, stop = queue.Queue(len(paths)), threading.Event()
            for path in paths:
                images.put(path)
            with concurrent.futures.ThreadPoolExecutor(3) as pool:
                try:
                    for job in [pool.submit(upload, images, stop) for _ in range(3)]:
                        HERE
                except KeyboardInterrupt:
                    stop.set()
                    raise
            images.join()
        """,
    ),
    "a caller chooses between the loop and a direct call": Pair(
        "QL802",
        "loop.call_soon_threadsafe(self._add, text)",
        "print(text)",
        """
        class Stream:
            def __init__(self):
                self._events = asyncio.Queue(9)

            def _add(self, text):
                self._events.put_nowait(text)

            def _report(self, loop, text):
                if asyncio._get_running_loop() is loop:
                    self._add(text)
                else:
                    HERE

            async def first(self):
                threading.Thread(target=self._report, args=(asyncio.get_running_loop(), "done")).start()
                return await self._events.get()
        """,
    ),
    "work that is told by its tag": Pair(
        "QL201",
        "self.seen = path",
        "open(path).read()",
        """
        class Reader:
            def __init__(self):
                self._jobs = queue.Queue(9)
                threading.Thread(target=self._work, daemon=True).start()

            def _work(self):
                while True:
                    kind, path = self._jobs.get()
                    if kind == "read":
                        HERE
                    self._jobs.task_done()

            def read(self, path):
                self._jobs.put(("read", path))
                self._jobs.join()
        """,
    ),
    "work that is told by its class": Pair(
        "QL204",
        "self.seen = job.path",
        "open(job.path).read()",
        """
        class Read:
            def __init__(self, path):
                self.path = path

        class Reader:
            def __init__(self):
                self._jobs = queue.Queue(9)
                threading.Thread(target=self._work, daemon=True).start()

            def _work(self):
                while True:
                    job = self._jobs.get()
                    try:
                        if isinstance(job, Read):
                            HERE
                    finally:
                        self._jobs.task_done()

            def read(self, path):
                self._jobs.put(Read(path))
                self._jobs.join()
        """,
    ),
    "a removal that ignores its errors": Pair(
        "QL201",
        "True",
        "False",
        """
        import shutil

        class Janitor:
            def __init__(self):
                self._folders = queue.Queue(9)
                threading.Thread(target=self._sweep, daemon=True).start()

            def _sweep(self):
                while True:
                    shutil.rmtree(self._folders.get(), ignore_errors=HERE)
                    self._folders.task_done()

            def remove(self, folder):
                self._folders.put(folder)
                self._folders.join()
        """,
    ),
}


@pytest.mark.parametrize("name", PAIRS)
def test_only_the_harmful_one_is_reported(tmp_path, name):
    PAIRS[name].check(tmp_path)
