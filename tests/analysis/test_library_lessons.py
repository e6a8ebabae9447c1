"""What asyncio, anyio, executors and processes really do, where a simpler reading gave false alarms."""

import pytest
from pairs import Pair

PAIRS = {
    "one call makes a thread or a process": Pair(
        "QL301",
        "4",
        "3",
        """
        def work(jobs):
            for job in iter(jobs.get, None):
                print(job)

        def run(is_light):
            jobs, kind = multiprocessing.Queue(9), threading.Thread if is_light else multiprocessing.Process
            for _ in range(4):
                kind(target=work, args=(jobs,)).start()
            for _ in range(HERE):
                jobs.put(None)
        """,
    ),
    "a generator's first loop does not yield": Pair(
        "QL403",
        "pass",
        "yield",
        """
        import concurrent.futures

        def squares(pool, count):
            for number in range(count):
                pool.submit(print, number)
                HERE
            yield

        with concurrent.futures.ThreadPoolExecutor() as pool:
            for _ in squares(pool, int(input())):
                pass
        """,
        is_packaged=False,
    ),
    "the receiver opens the file": Pair(
        "QL704",
        "pass",
        "link.log = open('log', 'w')",
        """
        class Link:
            log = None

        def serve(links, link):
            link.log = open("log", "w")
            links.get()

        def listen():
            links, link = multiprocessing.Queue(9), Link()
            multiprocessing.Process(target=serve, args=(links, link)).start()
            HERE
            links.put(link)
        """,
    ),
    "whoever gathers both ends hears of the consumer's error": Pair(
        "QL402",
        "",
        ", return_exceptions=True",
        """
        async def serve(reader, writer):
            lines = asyncio.Queue(9)

            async def read():
                while True:
                    await lines.put(await reader.readline())

            async def answer():
                while True:
                    writer.write(await lines.get())

            await asyncio.gather(read(), answer()HERE)
        """,
    ),
    "a done-callback gives back for each caller": Pair(
        "QL208",
        "job.add_done_callback(give_back)",
        "job.cancel()",
        """
        slots = asyncio.Semaphore(2)

        def give_back(job):
            slots.release()

        async def invoke(client):
            await slots.acquire()
            job, is_deferred = asyncio.create_task(asyncio.to_thread(client.call)), False
            try:
                return await asyncio.shield(job)
            except asyncio.CancelledError:
                is_deferred = True
                HERE
                raise
            finally:
                if not is_deferred:
                    slots.release()

        async def ask(client):
            await invoke(client)
            await invoke(client)
        """,
    ),
    "a proxy makes its queue once": Pair(
        "QL203",
        "continue",
        "pass",
        """
        class Lazy:
            def __init__(self):
                self._made = None

            def __getattr__(self, name):
                if self._made is None:
                    self._made = asyncio.Queue(9)
                return getattr(self._made, name)

        class Pool:
            def __init__(self):
                self._jobs = Lazy()

            async def work(self):
                while True:
                    try:
                        await asyncio.wait_for(self._jobs.get(), 1)
                    except TimeoutError:
                        HERE
                    self._jobs.task_done()
        """,
    ),
    "a worker that is seen to have ended takes nothing": Pair(
        "QL101",
        "not worker.is_alive()",
        "worker.is_alive()",
        """
        def finish(results):
            worker = threading.Thread(target=lambda: print(results.get()), daemon=True)
            worker.start()
            if HERE:
                while not results.empty():
                    print(results.get())
        """,
    ),
    "closing twice is no join without a consumer": Pair(
        "QL205",
        "self.flush(); self._is_over = True",
        "self._is_over = True; self.flush()",
        """
        class Store:
            def __init__(self):
                self._rows, self._is_over = queue.Queue(9), False
                threading.Thread(target=self._write, daemon=True).start()

            def _write(self):
                while not self._is_over:
                    try:
                        self._rows.get(timeout=1)
                    except queue.Empty:
                        continue
                    self._rows.task_done()

            def flush(self):
                self._rows.put("the last row")
                self._rows.join()

            def close(self):
                HERE

        def run():
            store = Store()
            store.close()
            store.close()
        """,
    ),
    "an acquire with a timeout or without": Pair(
        "QL208",
        "not is_taken",
        "path.exists()",
        """
        lock = threading.Lock()

        def verify(path, limit):
            is_taken = lock.acquire() if limit is None else lock.acquire(timeout=limit)
            if HERE:
                raise OSError
            try:
                path.read_text()
            finally:
                lock.release()
        """,
    ),
    "dropping a pool is no stop flag": Pair(
        "QL303",
        "self._stations = None",
        "self._is_open = False",
        """
        class Renderer:
            def __init__(self):
                self._stations, self._is_open = asyncio.Queue(9), True

            def close(self):
                HERE

            async def render(self):
                while self._stations is not None and self._is_open:
                    print(await self._stations.get())
        """,
    ),
    "a process has thread locks of its own": Pair(
        "QL606",
        "multiprocessing.Process",
        "threading.Thread",
        """
        first, second = threading.Lock(), threading.Lock()

        def listen():
            with first, second:
                pass

        def serve():
            HERE(target=listen).start()
            with second, first:
                pass
        """,
    ),
    "a timeout of zero does not wait": Pair(
        "QL801",
        "0",
        "1",
        """
        async def step(events: queue.Queue):
            try:
                return events.get(timeout=HERE)
            except queue.Empty:
                return None
        """,
    ),
    "each command starts and stops a worker of its own": Pair(
        "QL301",
        "pass",
        "threading.Thread(target=write).start()",
        """
        records = queue.Queue(9)

        def write():
            for record in iter(records.get, None):
                print(record)

        def serve():
            threading.Thread(target=write).start()
            HERE
            records.put(None)

        def migrate():
            threading.Thread(target=write).start()
            records.put(None)
        """,
    ),
    "a worker goes through its own batches": Pair(
        "QL308",
        "[asked[at : at + 9] for at in range(len(asked))]",
        "self._source()",
        """
        class Loader:
            def __init__(self, source):
                self._source, self._asked = source, []

            async def load(self):
                self._asked.append(answer := asyncio.Future())
                asyncio.create_task(self._dispatch())
                return await answer

            async def _dispatch(self):
                asked = self._asked
                batches = HERE
                for batch in batches:
                    try:
                        value = await self._source(batch)
                    except Exception:
                        value = None
                    for answer in asked:
                        if not answer.done():
                            answer.set_result(value)
        """,
    ),
    "threads, or else the caller alone": Pair(
        "QL101",
        "else:",
        "if True:",
        """
        def work(links):
            for link in iter(links.get, None):
                print(link)

        def check(count):
            links = queue.Queue(9)
            links.put("home")
            if count > 0:
                threading.Thread(target=work, args=(links,), daemon=True).start()
            HERE
                while not links.empty():
                    print(links.get())
        """,
    ),
    "a worker is started again only if it has ended": Pair(
        "QL301",
        "self._task is None or self._task.done()",
        "job",
        """
        class History:
            def __init__(self):
                self._jobs, self._task = asyncio.Queue(9), None

            async def _work(self):
                while await self._jobs.get() is not None:
                    print("a job")

            async def log(self, jobs):
                for job in jobs:
                    if HERE:
                        self._task = asyncio.create_task(self._work())
                await self._jobs.put(None)
                await self._task
        """,
    ),
    "a getter makes its queue once": Pair(
        "QL205",
        "asyncio.create_task(serve(self.commands))",
        "None",
        """
        async def serve(commands):
            while True:
                print(await commands.get())
                commands.task_done()

        class Mux:
            def __init__(self):
                self._commands = None
                self._task = HERE

            @property
            def commands(self):
                if self._commands is None:
                    self._commands = asyncio.Queue(9)
                return self._commands

            async def watch(self, path):
                await self.commands.put(path)
                await self.commands.join()
        """,
    ),
    "a consumer calls its own stop method by name": Pair(
        "QL303",
        "getattr(self, command)()",
        "print(command)",
        """
        class Mux:
            def __init__(self, commands: asyncio.Queue):
                self._commands, self._is_running = commands, True

            def shutdown(self):
                self._is_running = False

            async def run(self):
                while self._is_running:
                    command = await self._commands.get()
                    HERE
        """,
    ),
    "a tuple is a sentinel by its parts": Pair(
        "QL303",
        "(None, None)",
        "END",
        """
        END = object()

        def work(batches):
            batches.put(("batch", None))
            batches.put((None, None))

        def load():
            batches = queue.Queue(9)
            threading.Thread(target=work, args=(batches,), daemon=True).start()
            return [batch for batch in iter(batches.get, HERE)]
        """,
    ),
    "no reply is owed for the sentinel": Pair(
        "QL304",
        "return",
        "pass",
        """
        def work(parts, results, file):
            while True:
                part = parts.get(timeout=9)
                if part is None:
                    file.flush()
                    HERE
                results.put(part)

        def upload(parts: queue.Queue, file):
            results = queue.Queue(9)
            threading.Thread(target=work, args=(parts, results, file), daemon=True).start()
            return [results.get() for _ in range(3)]
        """,
    ),
    "total_ordering supplies the missing comparisons": Pair(
        "QL501",
        "@functools.total_ordering",
        "",
        """
        import functools

        HERE
        class Ranked:
            def __le__(self, other):
                return True

        class Job(Ranked):
            pass

        def plan():
            jobs = queue.PriorityQueue(9)
            jobs.put(Job())
            jobs.put(Job())
        """,
    ),
    "a coroutine is driven through its __await__": Pair(
        "QL803",
        "return self._events.get().__await__()",
        "self._events.get()",
        """
        class Next:
            def __init__(self):
                self._events = asyncio.Queue(9)

            def __await__(self):
                HERE
        """,
    ),
    "a handler suits the queue that a subclass puts in its place": Pair(
        "QL104",
        "asyncio.Queue(9)",
        "queue.LifoQueue(9)",
        """
        class Socket:
            def __init__(self):
                self._replies = queue.Queue(9)

        class AsyncSocket(Socket):
            def __init__(self):
                super().__init__()
                self._replies = HERE

            def _poll(self):
                try:
                    return self._replies.get_nowait()
                except asyncio.QueueEmpty:
                    return None

            def read(self):
                try:
                    return self._poll()
                except Exception:
                    return "lost"
        """,
    ),
    "threads stand in where there are no processes": Pair(
        "QL701",
        "from threading import Thread as Process",
        "pass",
        """
        try:
            from multiprocessing import Process, Queue
        except ImportError:
            from queue import Queue
            HERE

        class Worker:
            def __init__(self):
                self._jobs = Queue(9)

            def __enter__(self):
                self._process = Process(target=self._run, daemon=True)
                self._process.start()
                self._jobs.put("a job")

            def _run(self):
                for job in iter(self._jobs.get, "a job"):
                    print(job)
        """,
    ),
    "what is popped is no longer in the table": Pair(
        "QL604",
        "pop",
        "get",
        """
        def collect(packets):
            bursts, done = {}, queue.Queue(9)
            threading.Thread(target=lambda: print(done.get()), daemon=True).start()
            for flow in packets:
                bursts.setdefault(flow, []).append(flow)
                burst = bursts.HERE(flow)
                done.put(burst, timeout=1)
                bursts.setdefault(flow, []).append(flow)
        """,
    ),
    "a helper can give the marker by itself": Pair(
        "QL303",
        "None",
        "b''",
        """
        class Microphone:
            def __init__(self, device):
                self._chunks = asyncio.Queue(9)
                self._device = device

            async def _next(self, is_over):
                if is_over():
                    return HERE
                return await self._chunks.get()

            async def record(self, is_over):
                await self._chunks.put(b"header")
                while (chunk := await self._next(is_over)) is not None:
                    print(chunk)
        """,
    ),
    "a queue that each loop makes and drops": Pair(
        "QL802",
        "replies = None",
        "pass",
        """
        replies = None

        async def call():
            global replies
            if replies is None:
                replies = asyncio.Queue(9)
            asyncio.get_running_loop().call_later(1, replies.put_nowait, "done")
            try:
                print(await replies.get())
            finally:
                HERE

        asyncio.run(call())
        asyncio.run(call())
        """,
        is_packaged=False,
    ),
    "asking a finished job for its error waits for nothing": Pair(
        "QL703",
        "job.done() and job.exception()",
        "job.exception()",
        """
        from concurrent.futures import ProcessPoolExecutor

        lines = multiprocessing.Queue(99999)

        def work(path):
            for line in path:
                lines.put(line)

        def run(path):
            job = ProcessPoolExecutor().submit(work, path)
            if not (HERE):
                return lines.get(timeout=1)
        """,
    ),
    "a thread that makes a task is its loop's own": Pair(
        "QL802",
        "loop.create_task(self._serve())",
        "asyncio.run_coroutine_threadsafe(self._serve(), loop)",
        """
        class Events:
            def __init__(self, loop):
                self._events = asyncio.Queue(9)
                threading.Thread(target=self._run, args=(loop,)).start()

            async def _serve(self):
                print(await self._events.get())

            def _run(self, loop):
                HERE
                loop.run_forever()
                self._events.put_nowait(None)
        """,
    ),
    "threads or processes, with the queue to match": Pair(
        "QL701",
        "threading.Thread",
        "multiprocessing.Process",
        """
        class Mapper:
            def __init__(self, is_light):
                worker, kind = multiprocessing.Process, multiprocessing.Queue
                if is_light:
                    worker, kind = HERE, queue.Queue
                self._inboxes = [kind(2) for _ in range(2)]
                worker(target=self._work, args=(0,), daemon=True).start()
                self._inboxes[0].put(1, timeout=is_light)

            def _work(self, number):
                inbox = self._inboxes[number]
                for item in iter(inbox.get, 1):
                    print(item)
        """,
    ),
    "a setting that is made on import stops no consumer": Pair(
        "QL303",
        "if len(sys.argv) > 1:",
        "def stop():\n    global IS_QUICK",
        """
        import sys

        IS_QUICK = False
        HERE
            IS_QUICK = True

        def start(jobs: queue.Queue):
            def work():
                while not IS_QUICK:
                    print(jobs.get())

            threading.Thread(target=work).start()
        """,
    ),
    "a sentinel does not make an item's own method raise": Pair(
        "QL201",
        "self.path",
        "open(self.path).read()",
        """
        class Job:
            def __init__(self, path):
                self.path = path

            def text(self):
                return HERE

        def run(paths):
            jobs, stop, texts = queue.Queue(9), object(), []

            def work():
                while (job := jobs.get()) is not stop:
                    texts.append(job.text())
                    jobs.task_done()

            threading.Thread(target=work, daemon=True).start()
            for path in paths:
                jobs.put(Job(path), timeout=paths.patience)
            jobs.join()
            jobs.put(stop, timeout=paths.patience)
        """,
    ),
    "a flag that is only taken back needs no notify": Pair(
        "QL308",
        "self._is_taken = True",
        "pass",
        """
        class Turn:
            def __init__(self):
                self._is_taken, self._changed = False, threading.Condition()

            def take(self):
                with self._changed:
                    while self._is_taken:
                        self._changed.wait()
                    self._is_taken = True

            def give_up(self):
                with self._changed:
                    HERE
                    self._is_taken = False

            def pass_on(self):
                with self._changed:
                    self._is_taken = False
                    self._changed.notify()
        """,
        is_packaged=False,
    ),
    "len() of the holder itself takes its lock again": Pair(
        "QL607",
        "self._items",
        "self",
        """
        class Shelf:
            def __init__(self):
                self._items, self._lock = [], threading.Lock()

            def __len__(self):
                with self._lock:
                    return len(self._items)

            def summary(self):
                with self._lock:
                    return len(HERE)
        """,
    ),
    "each kind of queue has its own Empty": Pair(
        "QL104",
        "asyncio.QueueEmpty",
        "queue.Empty",
        """
        async def run(jobs, slots, link):
            waiting = asyncio.Queue(len(jobs))
            for job in jobs:
                waiting.put_nowait(job)
            while slots.free:
                try:
                    await link.send(waiting.get_nowait())
                except HERE:
                    break
        """,
    ),
    "a context runs its function in the thread that asks": Pair(
        "QL304",
        "lambda: context.run(produce, [])",
        "context.run, args=(produce, open(path))",
        """
        import contextvars

        def stream(path):
            lines, context = queue.Queue(9), contextvars.copy_context()

            def produce(source):
                for line in source:
                    lines.put(line)
                lines.put(None)

            threading.Thread(target=HERE).start()
            while (line := lines.get()) is not None:
                print(line)
        """,
    ),
    "a join that is raced against the workers": Pair(
        "QL201",
        "[joining, working]",
        "[joining]",
        """
        async def run(items):
            jobs = asyncio.Queue(len(items))
            for item in items:
                jobs.put_nowait(item)

            async def work():
                while True:
                    await (await jobs.get()).process()
                    jobs.task_done()

            async def finish():
                await jobs.join()

            joining, working = asyncio.create_task(finish()), asyncio.create_task(work())
            await asyncio.wait(HERE, return_when=asyncio.FIRST_COMPLETED)
            working.cancel()
        """,
    ),
    "a log handler that asks which thread it is on": Pair(
        "QL802",
        "threading.get_ident() == self._thread",
        "record.levelno > 10",
        """
        import logging

        class Handler(logging.Handler):
            def __init__(self):
                self._records, self._thread = asyncio.Queue(9), threading.get_ident()
                self._task = asyncio.create_task(self._work())

            def emit(self, record):
                if HERE:
                    self._records.put_nowait(record)

            async def _work(self):
                while True:
                    print(await self._records.get())
        """,
    ),
    "an error that a callee deals with changes nothing for a loan": Pair(
        "QL208",
        "Stale",
        "KeyError",
        """
        class Stale(Exception):
            pass

        class Pool:
            def __init__(self, links):
                self._idle = queue.Queue(9)
                for link in links:
                    self._idle.put(link)

            def _check(self, link):
                try:
                    if link.age > self._idle.qsize():
                        raise Stale
                except HERE:
                    pass

            def use(self, keep):
                link = self._idle.get()
                try:
                    self._check(link)
                except OSError:
                    self._idle.put(link)
                    raise
                if keep:
                    return link
                self._idle.put(link)
        """,
    ),
    "a task group's start() waits only until the task is ready": Pair(
        "QL605",
        "await group.start(self._serve)",
        "await asyncio.create_task(self._serve(None))",
        """
        import anyio

        class Sessions:
            def __init__(self):
                self._lock = asyncio.Lock()

            async def _serve(self, task_status):
                async with self._lock:
                    await asyncio.sleep(1)

            async def open(self):
                async with anyio.create_task_group() as group:
                    async with self._lock:
                        HERE
        """,
    ),
    "the result of a task that is done": Pair(
        "QL207",
        "self._task.exception()",
        "await self._task",
        """
        class Link:
            def start(self):
                self._task = asyncio.create_task(self._read())

            async def _read(self):
                await asyncio.sleep(1)
                await self.close()

            async def close(self):
                if self._task.done():
                    print("over")
                HERE
        """,
    ),
    "a task that waits for the one before it": Pair(
        "QL207",
        "earlier",
        "self._tail",
        """
        class Chain:
            def __init__(self):
                self._tail, self._turn = None, asyncio.Semaphore(4)

            async def submit(self, event):
                earlier = self._tail

                async def run():
                    async with self._turn:
                        await HERE

                task = self._tail = asyncio.create_task(run())
                return task
        """,
    ),
    "asyncio.wait() keeps the task's error": Pair(
        "QL304",
        "asyncio.wait({pump})",
        "asyncio.gather(pump)",
        """
        async def read(link):
            events = asyncio.Queue(9)
            pump = link.pump

            async def watch():
                await HERE
                await events.put(None)

            asyncio.create_task(watch())
            while (event := await events.get()) is not None:
                print(event)
        """,
    ),
    "a task group cancels the join when a worker fails": Pair(
        "QL201",
        "group",
        "asyncio",
        """
        async def each(items, handle):
            jobs = asyncio.Queue(9)

            async def work():
                while True:
                    await handle(await jobs.get())
                    jobs.task_done()

            async with asyncio.TaskGroup() as group:
                workers = [HERE.create_task(work()) for _ in range(4)]
                for item in items:
                    await jobs.put(item)
                await jobs.join()
                for worker in workers:
                    worker.cancel()
        """,
    ),
    "a task group cancels a generator's producer": Pair(
        "QL306",
        "group",
        "asyncio",
        """
        async def ahead(source):
            ready = asyncio.Queue(2)

            async def fill():
                try:
                    async for row in source:
                        await ready.put(row)
                finally:
                    await ready.put(None)

            async with asyncio.TaskGroup() as group:
                HERE.create_task(fill())
                while (row := await ready.get()) is not None:
                    yield row
        """,
    ),
    "a killed process flushes nothing": Pair(
        "QL703",
        "child.kill()",
        "pass",
        """
        def work(results):
            results.put("x" * 100_000)

        results = multiprocessing.Queue(1)
        child = multiprocessing.Process(target=work, args=(results,))
        child.start()
        HERE
        child.join()
        print(results.get(timeout=1))
        """,
        is_packaged=False,
    ),
    "a copy of a dict equals it": Pair(
        "QL305",
        "{'kind': 'stop'}",
        "object()",
        """
        STOP = HERE

        def work(jobs):
            while (job := jobs.get()) != STOP:
                print(job)

        jobs = multiprocessing.Queue(5)
        multiprocessing.Process(target=work, args=(jobs,)).start()
        jobs.put(1)
        jobs.put(STOP)
        """,
        is_packaged=False,
    ),
    "an executor for each call": Pair(
        "QL404",
        "ThreadPoolExecutor(2)",
        "shared",
        """
        from concurrent.futures import ThreadPoolExecutor

        shared = ThreadPoolExecutor(2)

        def crawl(page):
            pool = HERE
            for job in [pool.submit(crawl, link) for link in page.links]:
                job.result()
        """,
    ),
    "a job that asks which thread it is on": Pair(
        "QL404",
        "threading.current_thread() is self._thread",
        "self._thread is None",
        """
        from concurrent.futures import ThreadPoolExecutor

        class Engine:
            def __init__(self, thread):
                self._pool, self._thread = ThreadPoolExecutor(1), thread

            def _inner(self):
                return 1

            def _outer(self):
                if HERE:
                    return self._inner()
                return self._pool.submit(self._inner).result()

            def run(self):
                return self._pool.submit(self._outer).result()
        """,
    ),
    "a put on an unbounded queue never pauses": Pair(
        "QL607",
        "asyncio.Queue()",
        "asyncio.Queue(1)",
        """
        lock = threading.Lock()

        async def add(results):
            with lock:
                await results.put(1)

        async def main():
            results = HERE
            await asyncio.gather(add(results), add(results), results.get(), results.get())

        asyncio.run(main())
        """,
        is_packaged=False,
    ),
    "a lock that is asked whether it is held": Pair(
        "QL607",
        "self._lock.locked()",
        "self.is_closed",
        """
        class Client:
            def __init__(self):
                self._lock = asyncio.Lock()

            async def reset(self):
                if HERE:
                    return
                async with self._lock:
                    await self._log_in()

            async def _log_in(self):
                if not await self.link.accepts():
                    await self.reset()
        """,
    ),
    "a plain generator that a library reads": Pair(
        "QL801",
        "return Response(rows())",
        "return [row for row in rows()]",
        """
        from starlette.responses import Response

        async def serve(feed):
            ready = queue.Queue(5)
            feed.attach(ready)

            def rows():
                while True:
                    yield ready.get()

            HERE
        """,
    ),
    "each put that a thread sends to the loop": Pair(
        "QL303",
        "send(end)",
        "pass",
        """
        async def lines(source):
            loop, ready, end = asyncio.get_running_loop(), asyncio.Queue(), object()

            def send(item):
                loop.call_soon_threadsafe(ready.put_nowait, item)

            def drain():
                try:
                    for line in source:
                        send(str(line))
                finally:
                    HERE

            threading.Thread(target=drain, daemon=True).start()
            while (item := await ready.get()) is not end:
                yield item
        """,
    ),
}


@pytest.mark.parametrize("name", PAIRS)
def test_only_the_harmful_one_is_reported(tmp_path, name):
    PAIRS[name].check(tmp_path)
