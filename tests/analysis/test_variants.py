"""Other ordinary ways to write a known bug, or its cure."""

import pytest
from pairs import Pair

TRANSFERS = """
        class Account:
            def __init__(self):
                self.lock = threading.Lock()

        def move(a, b):
            HERE

        x, y = Account(), Account()
        threading.Thread(target=move, args=(x, y)).start()
        threading.Thread(target=move, args=(y, x)).start()
        """
THROTTLE = """
        import concurrent.futures

        slots = threading.Semaphore(2)

        def done(job):
            HERE
            slots.release()

        with concurrent.futures.ThreadPoolExecutor(2) as pool:
            for path in "abc":
                slots.acquire()
                pool.submit(open, path).add_done_callback(done)
        """
READER = """
        import concurrent.futures

        async def main():
            ready, loop = asyncio.Queue(5), asyncio.get_running_loop()
            pool = concurrent.futures.ThreadPoolExecutor()
            HERE
            print(await ready.get())

        asyncio.run(main())
        """
BOTH = "with a.lock, b.lock: pass"


def script(code, harmless, harmful, program):
    return Pair(code, harmless, harmful, program, is_packaged=False)


PAIRS = {
    "a comparison chooses the first lock": script(
        "QL606",
        f"if id(a) < id(b):\n        {BOTH}\n    else:\n        with b.lock, a.lock: pass",
        BOTH,
        TRANSFERS,
    ),
    "a list is sorted in place": script(
        "QL606", f"pair = [a, b]; pair.sort(key=id); a, b = pair\n    {BOTH}", BOTH, TRANSFERS
    ),
    "a done-callback gives the permit back": script(
        "QL208", "if job.exception() is None: print(job.result())", "print(job.result())", THROTTLE
    ),
    "a job calls back in its thread": script(
        "QL802",
        "loop.run_in_executor(pool, time.sleep, 1).add_done_callback(ready.put_nowait)",
        "pool.submit(time.sleep, 1).add_done_callback(ready.put_nowait)",
        READER,
    ),
    "the loop drops what a lambda returns": script(
        "QL803",
        "loop.call_later(1, lambda: asyncio.create_task(ready.put(1)))",
        "loop.call_later(1, lambda: ready.put(1))",
        READER,
    ),
    "a comprehension is thrown away": script(
        "QL803", "[await ready.put(n) for n in range(3)]", "[ready.put(n) for n in range(3)]", READER
    ),
    "a decorator registers a handler": script(
        "QL607",
        "print('a')",
        "bus.emit('b')",
        """
        class Bus:
            def __init__(self):
                self.handlers, self.lock = {}, threading.Lock()

            def on(self, name):
                def add(handler):
                    self.handlers.setdefault(name, []).append(handler)
                    return handler
                return add

            def emit(self, name):
                with self.lock:
                    for handler in self.handlers.get(name, ()):
                        handler()

        bus = Bus()

        @bus.on("a")
        def on_a():
            HERE

        bus.emit("a")
        """,
    ),
    "any() stops at the first match": script(
        "QL306",
        "sum",
        "any",
        """
        def ahead(source):
            ready, end = queue.Queue(2), object()

            def fill():
                try:
                    for number in source:
                        ready.put(number)
                finally:
                    ready.put(end)

            threading.Thread(target=fill).start()
            while (number := ready.get()) is not end:
                yield number

        print(HERE(number > 3 for number in ahead(range(99))))
        """,
    ),
    "a stop flag in shared memory": script(
        "QL303",
        "jobs.put(0)",
        "pass",
        """
        def work(jobs, is_on):
            while is_on.value:
                print(jobs.get())

        if __name__ == "__main__":
            jobs, is_on = multiprocessing.Queue(5), multiprocessing.Value("b", True)
            worker = multiprocessing.Process(target=work, args=(jobs, is_on))
            worker.start()
            jobs.put(1)
            is_on.value = False
            HERE
            worker.join()
        """,
    ),
    "sentinels follow the jobs in one list": script(
        "QL301",
        "[None] * len(pool)",
        "[None]",
        """
        def work(jobs):
            while (job := jobs.get()) is not None:
                print(job)

        jobs = queue.Queue(9)
        pool = [threading.Thread(target=work, args=(jobs,)) for _ in range(3)]
        for worker in pool:
            worker.start()
        for job in input().split() + HERE:
            jobs.put(job)
        """,
    ),
    "a message's tag is looked up with get()": script(
        "QL301",
        "pool",
        "pool[0],",
        """
        def work(jobs):
            while (message := jobs.get()).get("type") != "stop":
                print(message)

        jobs = queue.Queue(9)
        pool = [threading.Thread(target=work, args=(jobs,)) for _ in range(3)]
        for worker in pool:
            worker.start()
        jobs.put({"type": "job"})
        for _ in HERE:
            jobs.put({"type": "stop"})
        """,
    ),
    "a bare None says nothing of an item's fields": script(
        "QL202",
        "jobs.task_done()",
        "pass",
        """
        def work(jobs):
            while (job := jobs.get()) is not None:
                if not job.is_wanted:
                    HERE
                    continue
                jobs.task_done()

        jobs = queue.Queue(9)
        threading.Thread(target=work, args=(jobs,), daemon=True).start()
        jobs.put(first_job())
        jobs.join()
        jobs.put(None)
        """,
    ),
    "a wrapped job calls back on the loop": script(
        "QL802",
        "asyncio.wrap_future(pool.submit(time.sleep, 1)).add_done_callback(ready.put_nowait)",
        "pool.submit(time.sleep, 1).add_done_callback(ready.put_nowait)",
        READER,
    ),
    "another thread refills the permits": script(
        "QL208",
        "threading.Thread(target=refill, daemon=True).start()",
        "pass",
        """
        permits = threading.Semaphore(5)

        def take():
            permits.acquire()

        def refund():
            permits.release()

        def feed(names):
            for name in names:
                take()
                if name.islower():
                    refund()

        def refill():
            while True:
                time.sleep(1)
                refund()

        def main():
            HERE
            feed(input().split())

        main()
        """,
    ),
    "a star import brings a library's functions": script(
        "QL404",
        "leaves",
        "pool",
        """
        from concurrent.futures import *

        pool, leaves = ThreadPoolExecutor(2), ThreadPoolExecutor(2)

        def branch(number):
            return [job.result() for job in as_completed([HERE.submit(abs, n) for n in range(3)])]

        print(list(pool.map(branch, range(4))))
        """,
    ),
}


@pytest.mark.parametrize("name", PAIRS)
def test_only_the_harmful_one_is_reported(tmp_path, name):
    PAIRS[name].check(tmp_path)
