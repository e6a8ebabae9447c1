"""Kinds of false alarm and miss from real packages. Each is two programs that differ in one place."""

import textwrap

import pytest
from linting import lint_files
from pairs import HEAD, Pair


def serving(handling: str) -> str:
    """A worker that does this with each job, while its owner joins the queue."""
    return f"""
def work(jobs, sink):
    while True:
        job = jobs.get()
{textwrap.indent(textwrap.dedent(handling), " " * 8)}

def run(batch, sink):
    jobs = queue.Queue(5)
    threading.Thread(target=work, args=(jobs, sink), daemon=True).start()
    for job in batch:
        jobs.put(job)
    jobs.join()
"""


def collecting(child: str, parent: str) -> str:
    """A parent that does this before it reads what its child has put."""
    return f"""
def child(results, task, paths):
    {child}

def run(task, paths):
    results = multiprocessing.Queue(10_000)
    process = multiprocessing.Process(target=child, args=(results, task, paths))
    process.start()
    {parent}
    return results.get()
"""


PAIRS = {
    "a union of types": Pair(
        "QL202",
        "Halt | Abort",
        "Other | Abort",
        """
        class Halt: ...
        class Abort: ...
        class Other: ...
        ENDING = HERE

        def work(jobs):
            while True:
                job = jobs.get()
                if isinstance(job, Halt):
                    if isinstance(job, ENDING):
                        jobs.task_done()
                    return
                jobs.task_done()

        def run():
            jobs = queue.Queue(5)
            threading.Thread(target=work, args=(jobs,), daemon=True).start()
            jobs.put(Halt())
            jobs.join()
        """,
    ),
    "a type test that every item passes": Pair(
        "QL202",
        "Ping()",
        "extra",
        """
        class Ping: ...

        def work(jobs):
            while True:
                job = jobs.get()
                if isinstance(job, Ping):
                    jobs.task_done()

        def run(extra):
            jobs = queue.Queue(5)
            threading.Thread(target=work, args=(jobs,), daemon=True).start()
            jobs.put(Ping())
            jobs.put(HERE)
            jobs.join()
        """,
    ),
    "type tests that agree": Pair(
        "QL203",
        "bytes",
        "bytes | dict",
        serving("""
            if not isinstance(job, str | bytes):
                jobs.task_done()
            if isinstance(job, HERE):
                jobs.task_done()
            elif isinstance(job, str):
                jobs.task_done()
        """),
    ),
    "workers on two sides of a test": Pair(
        "QL301",
        "else",
        "if is_loud",
        """
        def work(jobs):
            while (job := jobs.get()) is not None:
                print(job)

        def run(is_fast, is_loud):
            jobs = queue.Queue(5)
            if is_fast:
                threading.Thread(target=work, args=(jobs,), name="fast").start()
            HERE:
                threading.Thread(target=work, args=(jobs,), name="slow").start()
            jobs.put(None)
        """,
    ),
    "a running total that holds the producer back": Pair(
        "QL401",
        "self.pending",
        "self.is_paused",
        """
        class Relay:
            def __init__(self):
                self.chunks = queue.Queue()
                self.pending = 0
                self.is_paused = False

            def read(self, link):
                while True:
                    chunk = link.recv(4096)
                    if HERE > 65536:
                        continue
                    self.pending = self.pending + len(chunk)
                    self.chunks.put(chunk)

            def write(self, link):
                while True:
                    chunk = self.chunks.get()
                    link.sendall(chunk)
                    self.pending = self.pending - len(chunk)

        def main(source, sink):
            relay = Relay()
            threading.Thread(target=relay.write, args=(sink,), daemon=True).start()
            relay.read(source)
        """,
        is_packaged=False,
    ),
    "a timed join, and then the end of the child": Pair(
        "QL703",
        "pass",
        "process.terminate()",
        collecting("results.put(task())", "process.join(5)\n    HERE"),
    ),
    "one result that no caller's code makes": Pair(
        "QL703", "paths.summary", "task()", collecting("results.put(HERE)", "process.join()")
    ),
    "another library's class with a queue's methods": Pair(
        "QL101",
        "broker.Mailbox()",
        "broker.connect()",
        """
        import broker

        jobs = HERE

        def drain():
            while not jobs.empty():
                print(jobs.get())
        """,
        is_packaged=False,
    ),
    "a lazy iterator inside itertools": Pair(
        "QL304",
        "[1, 2, 3]",
        "rows",
        """
        def feed(jobs, rows):
            for row in itertools.islice(HERE, 100):
                jobs.put(row)
            jobs.put(None)

        def read_ahead(rows):
            jobs = queue.Queue(5)
            threading.Thread(target=feed, args=(jobs, rows), daemon=True).start()
            while (row := jobs.get()) is not None:
                print(row)
        """,
    ),
    "a handler for a full queue in a caller": Pair(
        "QL401",
        "ValueError",
        "queue.Full",
        """
        class Outbox:
            def __init__(self):
                self._events = queue.Queue()

            def _add(self, event):
                try:
                    self._events.put_nowait(event)
                except KeyError:
                    pass

            def offer(self, event):
                try:
                    self._add(event)
                except HERE:
                    print("dropped")

            def take(self):
                return self._events.get()
        """,
        is_packaged=False,
    ),
    "a producer that starves the loop": Pair(
        "QL401",
        "await asyncio.sleep(0)",
        "pass",
        """
        from collections.abc import Iterable

        async def work(jobs):
            while True:
                print(await jobs.get())

        async def listen(jobs, link):
            while True:
                await jobs.put(await link.recv())

        async def run(stream: Iterable[str], link):
            jobs = asyncio.Queue()
            worker = asyncio.create_task(work(jobs))
            asyncio.create_task(listen(jobs, link))
            for row in stream:
                await jobs.put(row)
                HERE
            worker.cancel()
        """,
    ),
    "two callers who may never meet": Pair(
        "QL101",
        "pass",
        "threading.Thread(target=self._watch, daemon=True).start()",
        """
        class Inbox:
            def __init__(self):
                self._jobs = queue.Queue(5)
                HERE

            def add(self, job):
                self._jobs.put(job)

            def listen(self, bus):
                bus.subscribe(self._take)

            def _take(self):
                print(self._jobs.get())

            def _watch(self):
                while True:
                    self._take()

            def clear(self):
                while not self._jobs.empty():
                    self._jobs.get()
        """,
    ),
    "a worker that a sentinel wakes": Pair(
        "QL101",
        "None",
        "'more'",
        """
        def work(jobs):
            while True:
                if not jobs.empty():
                    job = jobs.get()
                    if job is None:
                        return
                    print(job)

        def run():
            jobs = queue.Queue(5)
            for _ in range(4):
                threading.Thread(target=work, args=(jobs,), daemon=True).start()
            for _ in range(4):
                jobs.put(HERE)
        """,
    ),
    "a worker that its rival wakes": Pair(
        "QL101",
        "self._frames.put(frame)",
        "pass",
        """
        class Screen:
            def __init__(self, first):
                self._frames = queue.Queue(5)
                self._frames.put(first)
                threading.Thread(target=self._draw, daemon=True).start()

            def _draw(self):
                while True:
                    if not self._frames.empty():
                        print(self._frames.get())

            def replace(self, frame):
                try:
                    self._frames.get_nowait()
                except queue.Empty:
                    pass
                HERE
        """,
    ),
    "a daemon whose starter waits for its answers": Pair(
        "QL304",
        "pass",
        "print(answers.get())",
        """
        def read(lines, path):
            lines.put(open(path).read())
            lines.put(None)

        def count(lines, answers):
            total = 0
            while lines.get() is not None:
                total += 1
            answers.put(total)

        def run(path):
            lines, answers = queue.Queue(5), queue.Queue(1)
            threading.Thread(target=read, args=(lines, path), daemon=True).start()
            threading.Thread(target=count, args=(lines, answers), daemon=True).start()
            HERE
        """,
    ),
    "a None after the item's own data": Pair(
        "QL502",
        "(1, str(name), None)",
        "(1, 'page', None)",
        """
        def run(name, options):
            jobs = queue.PriorityQueue(5)
            threading.Thread(target=jobs.get).start()
            jobs.put((1, "page", "first"))
            jobs.put(HERE)
        """,
    ),
    "an error that a handler makes good": Pair(
        "QL201",
        "jobs.task_done()",
        "pass",
        serving("""
            try:
                open(job)
                jobs.task_done()
            except Exception:
                if sink:
                    HERE
        """),
    ),
    "a second failure, in the handler": Pair(
        "QL201",
        "Exception",
        "KeyError",
        serving("""
            try:
                open(job)
            except HERE:
                sink.write(job)
            jobs.task_done()
        """).replace("    threading.Thread", "    for _ in range(4):\n        threading.Thread"),
    ),
    "an error that goes to a caller": Pair(
        "QL201",
        "pass",
        "threading.Thread(target=self.save_all, daemon=True).start()",
        """
        class Spool:
            def __init__(self):
                self._jobs = queue.Queue(5)
                HERE

            def add(self, path):
                self._jobs.put(path)

            def save_all(self):
                while True:
                    open(self._jobs.get())
                    self._jobs.task_done()

            def wait(self):
                self._jobs.join()
        """,
    ),
    "a method that is given nothing": Pair(
        "QL201", "sink.tick()", "sink.tick(job)", serving("HERE\njobs.task_done()")
    ),
    "a method that is the item's own work": Pair(
        "QL201",
        "sink.run()",
        "job.run()",
        """
        def work(jobs, sink):
            while True:
                job = jobs.get()
                HERE
                jobs.task_done()

        def run(jobs, sink):
            threading.Thread(target=work, args=(jobs, sink), daemon=True).start()
            jobs.join()
        """,
    ),
    "a flag that is read before the queue": Pair(
        "QL103",
        "(done.is_set() or halted.is_set()) and jobs.empty()",
        "jobs.empty() and (done.is_set() or halted.is_set())",
        """
        halted = threading.Event()

        def work(jobs, done):
            while not (HERE):
                try:
                    print(jobs.get(timeout=1))
                except queue.Empty:
                    pass

        def run(batch):
            jobs, done = queue.Queue(5), threading.Event()
            worker = threading.Thread(target=work, args=(jobs, done))
            worker.start()
            for job in batch:
                jobs.put(job)
            done.set()
            worker.join()
        """,
        is_packaged=False,
    ),
    "a get that only makes room": Pair(
        "QL303",
        "frames.full()",
        "camera.is_stale",
        """
        def capture(frames, camera, stop):
            while not stop.is_set():
                if HERE:
                    frames.get()
                frames.put(camera.frame)

        def run(camera):
            frames, stop = queue.Queue(1), threading.Event()
            worker = threading.Thread(target=capture, args=(frames, camera, stop))
            worker.start()
            stop.set()
            worker.join()
        """,
    ),
    "an object that changes itself": Pair(
        "QL604",
        "status.advance(updates)",
        "status.step = 2; updates.put(status)",
        """
        class Status:
            def __init__(self):
                self.step = 1

            def advance(self, updates):
                self.step = 2
                updates.put(self)

        def show(updates):
            while True:
                print(updates.get().step)

        def run():
            updates, status = queue.Queue(5), Status()
            threading.Thread(target=show, args=(updates,), daemon=True).start()
            for _ in range(3):
                HERE
        """,
    ),
    "a sentinel that a cleanup sends": Pair(
        "QL304",
        "finally:\n        if is_last:\n            lines.put(None)",
        "finally:\n        pass\n    if is_last:\n        lines.put(None)",
        """
        def read(lines, path, is_last):
            try:
                lines.put(open(path).read())
            HERE

        def run(path, is_last):
            lines = queue.Queue(5)
            threading.Thread(target=read, args=(lines, path, is_last), daemon=True).start()
            while (line := lines.get()) is not None:
                print(line)
        """,
    ),
    "a count of errors": Pair(
        "QL601",
        "except OSError",
        "finally",
        """
        count = 0

        def work(paths):
            global count
            for path in paths:
                try:
                    open(path)
                HERE:
                    count += 1

        for _ in range(4):
            threading.Thread(target=work, args=(input().split(),)).start()
        """,
        is_packaged=False,
    ),
    "a pause too brief to limit a backlog": Pair(
        "QL401",
        "1",
        "0.001",
        """
        def capture(frames):
            while True:
                frames.put(bytes(1000))
                time.sleep(HERE)

        frames = queue.Queue()
        threading.Thread(target=capture, args=(frames,), daemon=True).start()
        while True:
            print(frames.get())
        """,
        is_packaged=False,
    ),
    "an item's own method, whoever made the item": Pair(
        "QL201", "job.owner.tally()", "job.run()", serving("HERE\njobs.task_done()")
    ),
    "a method of what another library returned": Pair(
        "QL201",
        "meters.Counter().labels().inc(len(job))",
        "sink(job)",
        "import meters\n" + serving("HERE\njobs.task_done()"),
    ),
    "a generator over the slices of a list": Pair(
        "QL401",
        "0, len(paths), 10",
        "limit",
        """
        def slices(paths, limit):
            for start in range(HERE):
                yield paths[start : start + 10]

        def work(jobs):
            while True:
                jobs.get()

        import sys
        jobs = queue.Queue()
        threading.Thread(target=work, args=(jobs,), daemon=True).start()
        for part in slices(sys.argv, int(sys.argv[1])):
            jobs.put(part)
        """,
        is_packaged=False,
    ),
    "a method that is looked up before it is called": Pair(
        "QL901",
        'getattr(jobs, "close", None)',
        "True",
        """
        def run():
            jobs = queue.Queue(5)
            if HERE:
                jobs.close()
        """,
    ),
    "a get that takes back the put before it": Pair(
        "QL801",
        "self.stops.put_nowait(None)",
        "pass",
        """
        class Child:
            def __init__(self):
                self.stops = multiprocessing.Queue(5)

            async def start(self):
                HERE
                self.stops.get()

            async def stop(self):
                self.stops.put_nowait("stop")
        """,
    ),
    "a loop's test outside an asyncio condition's lock": Pair(
        "QL602",
        "while",
        "if",
        """
        class Gate:
            def __init__(self):
                self.waiting, self.changed = [], asyncio.Condition()

            async def release(self):
                HERE not self.waiting:
                    async with self.changed:
                        await self.changed.wait()
                        self.waiting.pop()
        """,
    ),
    "a put of something that is only sometimes a generator": Pair(
        "QL704",
        "numbers() if is_lazy else 1",
        "numbers()",
        """
        def numbers():
            yield 1

        def run(is_lazy):
            multiprocessing.Queue(5).put(HERE)
        """,
    ),
    "a delivery that is retried after a sleep": Pair(
        "QL401",
        "pass",
        "time.sleep(2)",
        """
        class Shipper:
            def __init__(self, link):
                self.lines, self.link = queue.Queue(), link
                threading.Thread(target=self._work, daemon=True).start()

            def add(self, line):
                self.lines.put(line)

            def _work(self):
                while True:
                    line = self.lines.get()
                    for _ in range(5):
                        try:
                            self.link.send(line)
                            break
                        except OSError:
                            HERE
        """,
    ),
    "daemons whose starter counts their last words": Pair(
        "QL301",
        "pass",
        "done.get()",
        """
        def work(jobs, done):
            while jobs.get() is not None:
                pass
            done.put(None)

        def run():
            jobs, done = queue.Queue(5), queue.Queue(5)
            for _ in range(3):
                threading.Thread(target=work, args=(jobs, done), daemon=True).start()
            jobs.put(None)
            for _ in range(3):
                HERE
        """,
    ),
    "a caller's own test after a wait": Pair(
        "QL602",
        "while",
        "if",
        """
        class Gate:
            def __init__(self):
                self.readers, self.changed = 0, threading.Condition()

            def _lock(self):
                self.changed.acquire()
                HERE self.readers > 0:
                    self.changed.wait()

            def write(self, page):
                self._lock()
                if page:
                    print(page)
                self.changed.release()

            def read(self):
                self.readers += 1
        """,
        is_packaged=False,
    ),
    "a wrong handler beside a right one": Pair(
        "QL104",
        "queue.Empty",
        "TimeoutError",
        """
        def poll(urgent: queue.Queue, other: queue.Queue):
            try:
                return urgent.get(timeout=1)
            except HERE:
                pass
            try:
                return other.get_nowait()
            except queue.Empty:
                return None
        """,
    ),
    "type tests of a variable that is rebound on one branch": Pair(
        "QL203",
        "bytes",
        "dict",
        serving("""
            if sink.is_raw:
                job = sink.latest
            if isinstance(job, str | bytes):
                jobs.task_done()
            if isinstance(job, str):
                continue
            if not isinstance(job, HERE):
                jobs.task_done()
        """).replace("    jobs.join()", ""),
    ),
    "a handler that can only be meant for the get": Pair(
        "QL104",
        "queue.Empty",
        "TimeoutError",
        """
        class Inbox:
            def __init__(self):
                self._letters = queue.Queue(5)

            def post(self, letter):
                self._letters.put(letter)

            def read(self, timeout=None):
                try:
                    return self._letters.get(timeout=timeout)
                except HERE:
                    return None
        """,
    ),
    "a get on another queue, which announces an item or does not": Pair(
        "QL104",
        "bells.put(1)",
        "pass",
        """
        def cook(meals, bells):
            meals.put("soup")
            HERE

        def run():
            meals, bells = queue.Queue(5), queue.Queue(5)
            bells.put(0)
            threading.Thread(target=cook, args=(meals, bells)).start()
            bells.get()
            return meals.get_nowait()

        run()
        """,
        is_packaged=False,
    ),
    "one check before a loop of gets": Pair(
        "QL104",
        "queue.Empty",
        "queue.Full",
        """
        class Buffer:
            def __init__(self):
                self._rows = queue.Queue(5)

            def add(self, row):
                self._rows.put(row)

            def flush(self, batch):
                if self._rows.empty():
                    return
                try:
                    while True:
                        batch.append(self._rows.get_nowait())
                except HERE:
                    pass
        """,
    ),
    "a handler for timeouts alone": Pair(
        "QL304",
        "OSError",
        "socket.timeout",
        """
        import socket

        def listen(line, packets):
            while line.is_open:
                try:
                    packets.put(line.recv(64))
                except HERE:
                    continue
            packets.put(None)

        def run(line):
            packets = queue.Queue(5)
            threading.Thread(target=listen, args=(line, packets), daemon=True).start()
            return list(iter(packets.get, None))
        """,
    ),
    "a timeout that the code can set to None": Pair(
        "QL304",
        "5",
        "None",
        """
        def load(path, rows):
            rows.put(open(path).read())
            rows.put(None)

        def run(path, is_patient):
            rows = queue.Queue(5)
            threading.Thread(target=load, args=(path, rows), daemon=True).start()
            limit = HERE if is_patient else 1
            try:
                while rows.get(timeout=limit) is not None:
                    pass
            except queue.Empty:
                pass
        """,
    ),
    "end markers that are counted": Pair(
        "QL304",
        "len(path)",
        "open(path).read()",
        """
        def load(path, rows):
            rows.put([HERE])
            rows.put("over")

        def run(paths):
            rows, left = queue.Queue(5), len(paths)
            for path in paths:
                threading.Thread(target=load, args=(path, rows), daemon=True).start()
            while True:
                if rows.get() == "over":
                    left -= 1
                    if not left:
                        return
        """,
    ),
    "a sentinel after a context manager's yield": Pair(
        "QL304",
        "finally",
        "except KeyboardInterrupt: raise\n    else",
        """
        import contextlib

        def show(lines):
            while (line := lines.get()) is not None:
                print(line)

        @contextlib.contextmanager
        def console():
            lines = queue.Queue(5)
            threading.Thread(target=show, args=(lines,)).start()
            try:
                yield lines.put
            HERE:
                lines.put(None)
        """,
    ),
    "a sentinel that a context manager sends only at times": Pair(
        "QL304",
        "line.is_broken",
        "True",
        """
        import contextlib, player

        @contextlib.contextmanager
        def playing(line):
            chunks = queue.Queue(5)

            def read():
                while chunks.get() is not None:
                    pass

            player.attach(read)
            yield
            if HERE:
                chunks.put(None)
        """,
    ),
    "the only consumer of a full queue dies": Pair(
        "QL402",
        "len(row)",
        "self._sink.write(row)",
        """
        class Writer:
            def __init__(self, sink):
                self._sink, self._rows = sink, queue.Queue(5)
                threading.Thread(target=self._run, daemon=True).start()

            def _run(self):
                while True:
                    row = self._rows.get()
                    HERE

            def add(self, row):
                self._rows.put(row)
        """,
    ),
    "a consumer that empties the queue as it dies": Pair(
        "QL402",
        "while not self._rows.empty(): self._rows.get()",
        "pass",
        """
        class Writer:
            def __init__(self, sink):
                self._sink, self._rows, self._is_open = sink, queue.Queue(5), True
                threading.Thread(target=self._run, daemon=True).start()

            def _run(self):
                try:
                    while True:
                        self._sink.write(self._rows.get())
                finally:
                    self._is_open = False
                    HERE

            def add(self, row):
                if self._is_open:
                    self._rows.put(row)
        """,
    ),
    "a caller's function reads the items, and fails": Pair(
        "QL402",
        "timeout=1",
        "",
        """
        def each(rows):
            while (row := rows.get()) is not None:
                yield row

        class Writer:
            def __init__(self, save):
                self._save, self._rows = save, queue.Queue(5)
                threading.Thread(target=self._run, daemon=True).start()

            def _run(self):
                try:
                    self._save(each(self._rows))
                except Exception as error:
                    self.error = error

            def add(self, row):
                self._rows.put(row, HERE)
        """,
    ),
    "a sweep that leaves room for the last two puts, or does not": Pair(
        "QL402",
        "2",
        "1",
        """
        def ahead(source):
            rows, stop = queue.Queue(HERE), threading.Event()

            def fill():
                try:
                    for row in source:
                        rows.put(row)
                        if stop.is_set():
                            return
                finally:
                    rows.put(None)

            thread = threading.Thread(target=fill)
            thread.start()
            try:
                while (row := rows.get()) is not None:
                    yield row
            finally:
                stop.set()
                while not rows.empty():
                    rows.get()
                thread.join()
        """,
    ),
    "a sweep that lasts as long as the producer": Pair(
        "QL402",
        "thread.is_alive()",
        "not rows.empty()",
        """
        def ahead(source):
            rows = queue.Queue(5)

            def fill():
                try:
                    for row in source:
                        rows.put(row)
                finally:
                    rows.put(None)

            thread = threading.Thread(target=fill)
            thread.start()
            try:
                while (row := rows.get()) is not None:
                    yield row
            finally:
                while HERE:
                    try:
                        rows.get_nowait()
                    except queue.Empty:
                        pass
                thread.join()
        """,
    ),
    "a future that travels in the item": Pair(
        "QL204",
        "timeout=5",
        "",
        """
        from concurrent.futures import Future

        class Server:
            def __init__(self, handle):
                self._handle, self._calls = handle, queue.SimpleQueue()
                threading.Thread(target=self._run, daemon=True).start()

            def _run(self):
                try:
                    while True:
                        request, answer = self._calls.get()
                        answer.set_result(self._handle(request))
                except Exception as error:
                    raise RuntimeError("the server has stopped") from error

            def call(self, request):
                answer = Future()
                self._calls.put((request, answer))
                return answer.result(HERE)
        """,
    ),
    "a stop flag that is tested outside the lock": Pair(
        "QL602",
        "not self._due and not self._stop.is_set()",
        "not self._due",
        """
        class Alarm:
            def __init__(self):
                self._due, self._stop, self._changed = [], threading.Event(), threading.Condition()
                self._thread = threading.Thread(target=self._run)
                self._thread.start()

            def _run(self):
                while not self._stop.is_set():
                    with self._changed:
                        while HERE:
                            self._changed.wait()

            def close(self):
                self._stop.set()
                with self._changed:
                    self._changed.notify()
                self._thread.join()
        """,
    ),
    "output on a helper's way to an exit": Pair(
        "QL401",
        "pass",
        "raise SystemExit",
        """
        import os

        def report(n):
            if n > LIMIT:
                os.write(2, b"over")
                HERE

        def work(blocks):
            while True:
                blocks.get()

        blocks = queue.Queue()
        threading.Thread(target=work, args=(blocks,), daemon=True).start()
        for n in itertools.count():
            report(n)
            blocks.put(n)
        """,
        is_packaged=False,
    ),
}


@pytest.mark.parametrize("name", PAIRS)
def test_only_the_harmful_one_is_reported(tmp_path, name):
    PAIRS[name].check(tmp_path)


def test_the_last_items_task_done_is_mended_with_the_others(tmp_path):
    program = serving("""
        if job is None:
            sink.flush()
            jobs.task_done()
            return
        sink.write(job)
        jobs.task_done()
    """).replace("    jobs.join()", "    jobs.put(None)\n    jobs.join()")
    [finding] = lint_files(tmp_path, {"main.py": HEAD + program})
    assert finding.trace[1].message.startswith("`sink.write()` raises")


@pytest.mark.parametrize(("second", "count"), [("first", 1), ("second", 2)])
def test_one_threads_puts_to_an_asyncio_queue_are_one_bug(tmp_path, second, count):
    program = f"""
def feed(first, second):
    first.put_nowait(1)
    {second}.put_nowait(2)

async def main():
    first, second = asyncio.Queue(5), asyncio.Queue(5)
    threading.Thread(target=feed, args=(first, second)).start()
    await first.get()
    await second.get()
"""
    found = lint_files(tmp_path, {"main.py": HEAD + program})
    assert [finding.code for finding in found].count("QL802") == count


def test_a_partial_that_holds_itself_is_analysed(tmp_path):
    program = """
import functools, reactor

class Timer:
    def __init__(self):
        self.jobs = queue.Queue(5)

    def arm(self):
        pending = []
        pending.append(functools.partial(reactor.later, pending))
        self.jobs.join(1)
        return pending
"""
    assert [finding.code for finding in lint_files(tmp_path, {"main.py": HEAD + program})] == ["QL901"]


def test_the_branch_that_skips_an_acknowledgement_is_shown(tmp_path):
    program = serving("""
        if job is sink:
            job = None
        if not job.size:
            continue
        jobs.task_done()
    """)
    [finding] = lint_files(tmp_path, {"main.py": HEAD + program})
    lines = (HEAD + program).splitlines()
    assert lines[finding.related[0].span.line - 1].strip() == "if not job.size:"
    assert finding.trace[1].span == finding.related[0].span


def test_the_loop_round_a_helpers_get_is_shown(tmp_path):
    program = """
jobs, stop = queue.Queue(5), threading.Event()

def next_job():
    return jobs.get()

def work():
    while not stop.is_set():
        next_job()

threading.Thread(target=work).start()
jobs.put(1)
stop.set()
"""
    [finding] = lint_files(tmp_path, {"main.py": HEAD + program})
    assert "its loop is here" in [place.message for place in finding.related]
