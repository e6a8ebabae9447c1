"""Ways to a hang that the code itself rules out."""

import pytest
from pairs import Pair

SPEAKER = """
    class Speaker:
        def __init__(self):
            self._lines = queue.Queue(9)

        def offer(self, line):
            self._lines.put(line)

        def run(self):
            while True:
                line = None
                try:
                    line = self._lines.get_nowait()
                except queue.Empty:
                    pass
                if HERE:
                    self._say(line)
                    self._lines.task_done()

        def _say(self, line):
            if line is None:
                line = self._lines.get()
                self._lines.task_done()
    """

RANKED = """
    import random

    class Job:
        pass

    LAST = (1, Job())

    class Pool:
        def __init__(self):
            self._jobs = queue.PriorityQueue(9)

        def submit(self, rank):
            self._jobs.put(HERE)

        def take(self):
            return self._jobs.get()
    """

PUBLISHER = """
    def publish(work):
        try:
            asyncio.get_running_loop()
            HERE
        except RuntimeError:
            pass
        loop = asyncio.get_event_loop()
        return asyncio.run_coroutine_threadsafe(work, loop).result()
    """

STEPS = """
    async def step(earlier):
        await asyncio.gather(*earlier)

    async def main(plan):
        tasks, by_name = [], {}
        for name, needs in plan:
            by_name[name] = asyncio.create_task(step(HERE))
            tasks.append(by_name[name])
        await asyncio.gather(*by_name.values())
    """

PLANNER = """
    def work_off(jobs, path):
        while not jobs.empty():
            try:
                open(jobs.get()).close()
                jobs.task_done()
            except Exception:
                HERE
        jobs.join()

    def run(names, path):
        jobs = queue.Queue()
        for name in list(names):
            jobs.put(name)
        try:
            work_off(jobs, path)
        except Exception:
            return None
    """

SNAPSHOT = """
    class Tiers:
        def __init__(self, names):
            self._locks = {name: threading.Lock() for name in names}

        def save(self, path):
            held = [self._locks[name] for name in sorted(self._locks)]
            for lock in held:
                lock.acquire()
            HERE
            try:
                time.sleep(1)
            finally:
                for lock in reversed(held):
                    lock.release()
            open(path).close()

    def save_twice(names):
        tiers = Tiers(names)
        for path in names:
            try:
                tiers.save(path)
                tiers.save(path + "~")
            except OSError:
                pass
    """

RECEIVER = """
    class Link:
        def __init__(self):
            self._inbox, self._gone = asyncio.Queue(9), asyncio.Event()

        def offer(self, item):
            self._inbox.put_nowait(item)

        async def receive(self):
            racers = [asyncio.create_task(self._inbox.get()), asyncio.create_task(self._gone.wait())]
            try:
                done, pending = await asyncio.wait(racers, return_when=asyncio.FIRST_COMPLETED)
            finally:
                asyncio.gather(*HERE).cancel()
            return done.pop().result()
    """

GATE = """
    class Gate:
        def __init__(self):
            self._changed, self._is_open, self._waiting, self._passed = threading.Condition(), False, 0, 0

        def open(self):
            with self._changed:
                self._is_open = True
                self._changed.notify_all()

        def check(self):
            while self._hold():
                pass

        def _hold(self):
            with self._changed:
                if self._is_open:
                    return False
                self._waiting += 1
                try:
                    self._changed.wait()
                finally:
                    self._waiting -= 1
                HERE
                return not self._is_open
    """

LISTENER = """
    import atexit
    from logging.handlers import QueueListener

    class Logs:
        def __init__(self, handler):
            self._records = queue.Queue(9)
            self._listener = QueueListener(self._records, handler)
            self._listener.start()
            self._spare = QueueListener(self._records, handler)
            atexit.register(self._listener.stop)

        def pause(self):
            self._listener.stop()

        def resume(self):
            HERE.start()
    """

MIRROR = """
    class Mirror:
        def __init__(self, source):
            self._lock, self._source, self._rows, self._other = threading.Lock(), source, None, None

        def _load(self):
            if self._rows is None:
                self._rows = dict(self._source.rows())

        def _count(self):
            self._other = self._source.count()

        def get(self, key):
            if self._rows is None:
                with self._lock:
                    self._load()
            return self._rows[key]

        def bump(self, key):
            with self._lock:
                self.HERE()
                self._source.save(key, self.get(key) + 1)
    """

REQUEST = """
    class Request:
        def __init__(self, link):
            self.response = asyncio.get_running_loop().create_future()
            self._runner = asyncio.create_task(self._run(link))

        async def _run(self, link):
            try:
                self.response.set_result(await link.fetch())
            except Exception as error:
                self.response.set_exception(error)

        def tidy(self):
            if HERE:
                self._runner.cancel()

        async def text(self):
            return await self.response
    """

FEED = """
    import sys

    lines = queue.Queue()

    def show():
        while True:
            line = lines.get()
            {}print(line)

    threading.Thread(target=show, daemon=True).start()
    for line in sys.stdin:
        {}lines.put(line)
    """

TOTALS = """
    class Totals:
        def __init__(self):
            self._lock, self._counts = threading.HERE(), {}

        def report(self, name=None):
            with self._lock:
                if name:
                    return self._counts[name]
                return [self.report(name) for name in self._counts]
    """

PHASES = """
    jobs, all_done = queue.Queue(9), threading.Barrier(2)

    def produce():
        for job in range(3):
            jobs.put(job)
        HERE
        jobs.put(None)

    producers = [threading.Thread(target=produce) for _ in range(2)]
    for producer in producers:
        producer.start()
    for job in iter(jobs.get, None):
        print(job)
    """

NUMBERED = """
    jobs = queue.Queue(9)

    def work():
        while job := jobs.get():
            print(job)

    worker = threading.Thread(target=work)
    worker.start()
    for number, _ in enumerate("abc"HERE):
        jobs.put(number)
    jobs.put(None)
    worker.join()
    """

LOG_THREAD = """
    class Relay:
        def __init__(self, records=None):
            self.records = records if records is not None else queue.Queue(9)
            threading.Thread(target=self._run, daemon=True).start()

        def _run(self):
            for record in iter(self.records.get, None):
                self.records.task_done()
                HERE
    """

BUSY_COUNT = """
    class Crew:
        def __init__(self):
            self._busy, self._is_open = queue.Queue(9), True
            self._worker = threading.Thread(target=self._run)
            self._worker.start()

        def _run(self):
            while self._is_open:
                HERE
                time.sleep(1)
                self._busy.get()

        def close(self):
            self._is_open = False
            self._worker.join()
    """

SUBSCRIBER = """
    from framework import Base

    class Subscriber(Base):
        def __init__(self):
            self._rows, self.running = asyncio.Queue(9), True

        async def work(self):
            while self.running:
                print(await self._rows.get())

        async def stop(self):
            self.running = False
            for task in self.tasks:
                HERE
    """

FILE_LOCK = """
    import fcntl

    _lock = threading.Lock()

    class Guard:
        def __enter__(self):
            _lock.acquire()
            try:
                self._file = open("lock", "a")
                fcntl.flock(self._file.fileno(), fcntl.LOCK_EX)
            except OSError:
                HERE

        def __exit__(self, *error):
            _lock.release()

    def update(table):
        with Guard():
            table.clear()
    """

NAMED_JOBS = """
    class Job:
        pass

    class Board:
        def __init__(self):
            self._jobs = queue.PriorityQueue(9)

        def add(self, rank: int, key: HERE):
            self._jobs.put((rank, key, Job()))

        def take(self):
            return self._jobs.get()
    """

REAPER = """
    class Run:
        def __init__(self):
            self._tasks = []

        def start(self):
            self._tasks.append(asyncio.create_task(self._reap(), name="reaper"))

        async def _reap(self):
            for task in self._tasks:
                HERE await task
    """

PAIRS = {
    "a task waits for some of its list": Pair("QL207", "if task.get_name() == 'drain':", "_ =", REAPER),
    "one get on either of two queues": Pair("QL203", "", "self.records.task_done()", LOG_THREAD),
    "a token is put in each round": Pair("QL303", "self._busy.put(1)", "", BUSY_COUNT),
    "the stopper cancels a framework's tasks": Pair("QL303", "task.cancel()", "pass", SUBSCRIBER),
    "a caught error still leads to the exit": Pair("QL208", "pass", "raise", FILE_LOCK),
    "a name breaks ties": Pair("QL501", "str", "bool", NAMED_JOBS),
    "the producers first meet at a barrier": Pair("QL302", "all_done.wait()", "", PHASES, False),
    "the count starts from one": Pair("QL305", ", 1", "", NUMBERED, False),
    "a method that calls itself has a reentrant lock": Pair("QL607", "RLock", "Lock", TOTALS),
    "what is true is not None": Pair("QL203", "line", "time.time() % 2", SPEAKER),
    "an item never differs from itself": Pair("QL501", "LAST", "(1, Job())", RANKED),
    "a shorter tuple has no such part": Pair(
        "QL501",
        "(rank, 0)); self._jobs.put((rank, 0, 0)",
        "(rank, 0)); self._jobs.put((rank, 0, Job())",
        RANKED,
    ),
    "a random part breaks ties": Pair(
        "QL501", "(-float(rank + random.uniform(0, 1) * 0.1), Job())", "(-float(rank), Job())", RANKED
    ),
    "no loop runs in this thread": Pair("QL207", "return None", "", PUBLISHER),
    "a task is given earlier ones": Pair("QL207", "[by_name[need] for need in needs]", "tasks", STEPS),
    "the error leaves its own join behind": Pair("QL201", "raise", "pass", PLANNER),
    "one loop takes and another gives back": Pair("QL208", "", "open(path).close()", SNAPSHOT),
    "the losers are cancelled as a group": Pair("QL804", "racers", "[]", RECEIVER),
    "a waiter only counts itself out": Pair("QL602", "", "self._passed += 1", GATE),
    "a listener is started again": Pair("QL301", "self._listener", "self._spare", LISTENER),
    "a helper has filled the field": Pair("QL607", "_load", "_count", MIRROR),
    "the future is cancelled already": Pair("QL308", "self.response.cancelled()", "time.time()", REQUEST),
    "only some lines are put": Pair("QL401", "if 'x' in line: ", "", FEED.format("", "HERE"), False),
    "only some lines are shown": Pair("QL401", "if 'x' in line: ", "", FEED.format("HERE", ""), False),
}


@pytest.mark.parametrize("name", PAIRS)
def test_only_the_harmful_one_is_reported(tmp_path, name):
    PAIRS[name].check(tmp_path)
