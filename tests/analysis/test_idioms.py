"""One program in many idioms: it passes in each of them, and with one part broken it fails in each."""

import textwrap
from typing import NamedTuple

import pytest
from linting import lint_text

HEAD = """\
import asyncio, atexit, collections, contextlib, functools, itertools, logging, queue, sys, threading, time
from concurrent.futures import ThreadPoolExecutor
from threading import Thread
"""


class Family(NamedTuple):
    """Each line of `program` that names a part stands for one of its idioms, by default the first."""

    code: str
    program: str
    parts: dict[str, list[str]]
    broken: dict[str, str]

    def codes(self, folder, chosen):
        parts = {name: idioms[0] for name, idioms in self.parts.items()} | chosen
        lines = (
            textwrap.indent(parts.get(line.strip(), line.strip()), line[: len(line) - len(line.lstrip())])
            for line in textwrap.dedent(self.program).splitlines()
        )
        return {finding.code for finding in lint_text(folder, HEAD + "\n".join(lines) + "\n")}


SENTINELS = Family(
    "QL301",
    """
    jobs = queue.Queue(9)
    def work():
        LOOP
    def main():
        START
        for n in range(20):
            jobs.put(n)
        STOP
        JOIN
    main()
    """,
    {
        "LOOP": [
            "while (j := jobs.get()) is not None:\n    print(j)",
            "for j in iter(jobs.get, None):\n    print(j)",
            "for j in iter(lambda: jobs.get(), None):\n    print(j)",
            "for j in iter(functools.partial(jobs.get, True), None):\n    print(j)",
            "for n, j in enumerate(iter(jobs.get, None)):\n    print(j)",
            "j = jobs.get()\nwhile j is not None:\n    print(j)\n    j = jobs.get()",
            "while True:\n    match jobs.get():\n        case None: return\n        case j: print(j)",
            "while True:\n    match jobs.get():\n        case int(j): print(j)\n        case _: break",
            "done = False\nwhile not done:\n    j = jobs.get()\n    done = j is None\n    print(j)",
            "for _ in itertools.count():\n    j = jobs.get()\n    if j is None: break\n    print(j)",
            (
                "for _ in itertools.repeat(None):\n    j = jobs.get()\n    if j == None: sys.exit()\n"
                "    print(j)"
            ),
            (
                "def items():\n    while True:\n        j = jobs.get()\n        if j is None: return\n"
                "        yield j\nfor j in items(): print(j)"
            ),
            "def items():\n    yield from iter(jobs.get, None)\nfor j in items(): print(j)",
            ("def step():\n    j = jobs.get()\n    print(j)\n    return j is not None\nwhile step(): pass"),
            "list(map(print, iter(jobs.get, None)))",
            "[print(j) for j in iter(jobs.get, None)]",
            "print(sum(iter(jobs.get, None)))",
            "collections.deque(map(print, iter(jobs.get, None)), 0)",
            "sys.stdout.writelines(str(j) for j in iter(jobs.get, None))",
            "get = jobs.get\nwhile True:\n    j = get()\n    if j in (None,): break\n    print(j)",
            "while True:\n    j = jobs.get()\n    if not isinstance(j, int): break\n    print(j)",
            (
                "with contextlib.suppress(StopIteration):\n    while True:\n        j = jobs.get()\n"
                "        if j is None: raise StopIteration\n        print(j)"
            ),
        ],
        "START": [
            "ts = [Thread(target=work) for _ in range(3)]\nfor t in ts: t.start()",
            "ts = tuple(Thread(target=work) for _ in range(3))\nfor t in ts: t.start()",
            "ts = {Thread(target=work) for _ in range(3)}\n[t.start() for t in ts]",
            "ts = [Thread(target=work) for _ in range(3)]\nlist(map(Thread.start, ts))",
            "ts = [Thread(target=work) for _ in range(3)]\nfor i in range(len(ts)): ts[i].start()",
            'ts = [Thread(None, work, name) for name in "abc"]\nfor t in ts: t.start()',
            'ts = [Thread(target=work, name=name) for name in ("a", "b", "c")]\nfor t in ts: t.start()',
            "ts = []\nwhile len(ts) < 3:\n    ts.append(Thread(target=work))\n    ts[-1].start()",
            "ts = []\nfor _ in range(3):\n    ts += [Thread(target=work)]\n    ts[-1].start()",
            "d = {n: Thread(target=work) for n in range(3)}\nts = d.values()\nfor t in ts: t.start()",
            "d = {Thread(target=work): n for n in range(3)}\nts = list(d)\nfor t in ts: t.start()",
            "ts = [None] * 3\nfor i in range(3):\n    ts[i] = Thread(target=work)\n    ts[i].start()",
            (
                "make = functools.partial(Thread, target=work)\nts = [make() for _ in range(3)]\n"
                "for t in ts: t.start()"
            ),
            "opts = dict(target=work)\nts = [Thread(**opts) for _ in range(3)]\nfor t in ts: t.start()",
            (
                "def go():\n    t = Thread(target=work)\n    t.start()\n    return t\n"
                "ts = [go() for _ in range(3)]"
            ),
            "ts = [threading.Timer(0, work) for _ in range(3)]\nfor t in ts: t.start()",
            (
                "class W(Thread):\n    def run(self): work()\nts = [W() for _ in range(1, 4)]\n"
                "for t in ts: t.start()"
            ),
            (
                "class W:\n    def __call__(self): work()\n"
                "ts = [Thread(target=W()) for _ in range(3)]\nfor t in ts: t.start()"
            ),
            (
                "def logged(f):\n    @functools.wraps(f)\n    def inner(*a, **k): return f(*a, **k)\n"
                "    return inner\nts = [Thread(target=logged(work)) for _ in range(3)]\n"
                "for t in ts: t.start()"
            ),
            "ts = [Thread(target=f) for f in [work] * 3]\nfor t in ts: t.start()",
            "ts = [Thread(target=f) for f in itertools.repeat(work, 3)]\nfor t in ts: t.start()",
            "ts = list(map(lambda _: Thread(target=work), range(3)))\nfor t in ts: t.start()",
        ],
        "STOP": [
            "for _ in ts: jobs.put(None)",
            "for _ in range(3): jobs.put(None)",
            "[jobs.put(None) for _ in ts]",
            "list(map(jobs.put, [None] * 3))",
            "for s in (None, None, None): jobs.put(s)",
            "for s in [None] * len(ts): jobs.put(s)",
            "for s in itertools.repeat(None, 3): jobs.put(s)",
            "for i, _ in enumerate(ts): jobs.put(None)",
            "n = 3\nwhile n:\n    jobs.put(None)\n    n -= 1",
            "n = 0\nwhile n < 3:\n    jobs.put(None)\n    n += 1",
            "while any(t.is_alive() for t in ts):\n    jobs.put(None)\n    time.sleep(0.1)",
            "for t in ts:\n    while t.is_alive():\n        jobs.put(None)\n        t.join(0.1)",
            "with contextlib.ExitStack() as s:\n    for _ in ts: s.callback(jobs.put, None)",
            "for _ in reversed(ts): jobs.put(item=None)",
            "for _ in ts[:]: jobs.put(None, True)",
            "jobs.put(None)\nfor _ in ts[1:]: jobs.put(None)",
            "any(jobs.put(None) for _ in ts)",
            "for _ in range(3, 0, -1): jobs.put(None)",
            "for _ in range(1, 3 + 1): jobs.put(None)",
            "left = list(ts)\nwhile left:\n    left.pop()\n    jobs.put(None)",
        ],
        "JOIN": [
            "for t in ts: t.join()",
            "pass",
        ],
    },
    {"STOP": "jobs.put(None)"},
)
SENTINELS_FOR_A_POOL = Family(
    "QL301",
    """
    jobs = queue.Queue(9)
    def work():
        while (j := jobs.get()) is not None:
            print(j)
    def main():
        POOL
            for n in range(20):
                jobs.put(n)
            STOP
    main()
    """,
    {
        "POOL": [
            "with ThreadPoolExecutor(3) as p:\n    fs = [p.submit(work) for _ in range(3)]",
            "with ThreadPoolExecutor(3) as p:\n    fs = {p.submit(work): n for n in range(3)}",
            "with ThreadPoolExecutor(3) as p:\n    p.map(lambda _: work(), range(3))",
            (
                "with contextlib.ExitStack() as s:\n    p = s.enter_context(ThreadPoolExecutor(3))\n"
                "    for _ in range(3): p.submit(work)"
            ),
        ],
        "STOP": [
            "for _ in range(3): jobs.put(None)",
        ],
    },
    {"STOP": "jobs.put(None)"},
)
ACKNOWLEDGING = Family(
    "QL201",
    """
    jobs = queue.Queue(9)
    def save(j):
        open(j).read()
    def work():
        while True:
            ACK
    Thread(target=work, daemon=True).start()
    for n in sys.argv:
        jobs.put(n)
    jobs.join()
    """,
    {
        "ACK": [
            (
                'j = jobs.get()\ntry: save(j)\nexcept Exception: logging.exception("x")\n'
                "finally: jobs.task_done()"
            ),
            "j = jobs.get()\nwith contextlib.suppress(Exception): save(j)\njobs.task_done()",
            (
                "j = jobs.get()\nwith contextlib.suppress(Exception), contextlib.ExitStack() as s:\n"
                "    s.callback(jobs.task_done)\n    save(j)"
            ),
            (
                "@contextlib.contextmanager\ndef taken():\n    try: yield jobs.get()\n"
                '    except Exception: logging.exception("x")\n    finally: jobs.task_done()\n'
                "with taken() as j: save(j)"
            ),
            (
                "class T:\n    def __enter__(self): return jobs.get()\n    def __exit__(self, *a):\n"
                "        jobs.task_done()\n        return True\nwith T() as j: save(j)"
            ),
            (
                "class Quiet:\n    def __enter__(self): pass\n    def __exit__(self, *a): return True\n"
                "j = jobs.get()\nwith Quiet(): save(j)\njobs.task_done()"
            ),
            (
                'def safely(f, *a):\n    try: f(*a)\n    except Exception: logging.exception("x")\n'
                "safely(save, jobs.get())\njobs.task_done()"
            ),
            'j = jobs.get()\ntry: save(j)\nexcept* Exception: logging.exception("x")\njobs.task_done()',
            (
                "p = ThreadPoolExecutor()\n"
                "p.submit(save, jobs.get()).add_done_callback(lambda _: jobs.task_done())"
            ),
            "p = ThreadPoolExecutor()\np.submit(save, jobs.get()).exception()\njobs.task_done()",
        ],
    },
    {"ACK": "save(jobs.get())\njobs.task_done()"},
)
CANCELLING = Family(
    "QL303",
    """
    async def work(jobs):
        while True:
            print(await jobs.get())
    async def main():
        jobs = asyncio.Queue(9)
        START
        for n in range(20):
            await jobs.put(n)
        await asyncio.sleep(1)
        STOP
        WAIT
    asyncio.run(main())
    """,
    {
        "START": [
            "ts = [asyncio.create_task(work(jobs)) for _ in range(3)]",
            "ts = {asyncio.ensure_future(work(jobs)) for _ in range(3)}",
            "ts = list(map(asyncio.create_task, [work(jobs) for _ in range(3)]))",
            "ts = [asyncio.get_running_loop().create_task(c) for c in (work(jobs), work(jobs))]",
            "ts = {asyncio.create_task(work(jobs)): n for n in range(3)}",
            "ts = [asyncio.gather(*(work(jobs) for _ in range(3)))]",
            (
                "ts = set()\nfor _ in range(3):\n    ts.add(t := asyncio.create_task(work(jobs)))\n"
                "    t.add_done_callback(ts.discard)"
            ),
            "ts = set()\nfor _ in range(3): ts |= {asyncio.create_task(work(jobs))}",
            "ts = [asyncio.Task(work(jobs))]",
        ],
        "STOP": [
            "for t in ts: t.cancel()",
            "[t.cancel() for t in ts]",
            "list(map(asyncio.Task.cancel, ts))",
            "for t in filter(lambda t: not t.done(), ts): t.cancel()",
            "for t in asyncio.all_tasks() - {asyncio.current_task()}: t.cancel()",
            "for t in asyncio.all_tasks():\n    if t is not asyncio.current_task(): t.cancel()",
            "done, pending = await asyncio.wait(ts, timeout=1)\nfor t in pending: t.cancel()",
            "with contextlib.ExitStack() as s:\n    for t in ts: s.callback(t.cancel)",
            "asyncio.gather(*ts).cancel()",
            "left = list(ts)\nwhile left: left.pop().cancel()",
        ],
        "WAIT": [
            "await asyncio.gather(*ts, return_exceptions=True)",
            "await asyncio.wait(ts)",
            "for t in ts:\n    with contextlib.suppress(asyncio.CancelledError): await t",
            (
                "for t in asyncio.as_completed(ts):\n"
                "    with contextlib.suppress(asyncio.CancelledError): await t"
            ),
        ],
    },
    {"STOP": "pass"},
)
LOCKING = Family(
    "QL607",
    """
    class Box:
        def __init__(self):
            MAKE
            self.items = []
        INNER
        def add(self):
            HOLD
    b = Box()
    b.add()
    """,
    {
        "MAKE": [
            "self.lock = threading.RLock()",
        ],
        "INNER": [
            "def size(self):\n    with self.lock: return len(self.items)",
            (
                "def locked(f):\n    def inner(self):\n        with self.lock: return f(self)\n"
                "    return inner\n"
                "@locked\ndef size(self): return 1"
            ),
            (
                "def size(self):\n    self.lock.acquire()\n    try: return len(self.items)\n"
                "    finally: self.lock.release()"
            ),
            "def size(self): return len(self)\ndef __len__(self):\n    with self.lock: return 1",
            ("def size(self): return 1 in self\ndef __contains__(self, x):\n    with self.lock: return True"),
            ("def size(self): return self[0]\ndef __getitem__(self, x):\n    with self.lock: return True"),
            "def size(self): del self[0]\ndef __delitem__(self, x):\n    with self.lock: pass",
            (
                "def size(self): return list(self)\ndef __iter__(self):\n"
                "    with self.lock: return iter(self.items)"
            ),
            'def size(self): return f"{self}"\ndef __str__(self):\n    with self.lock: return ""',
            'def size(self): return f"{self!r}"\ndef __repr__(self):\n    with self.lock: return ""',
            'def size(self): return repr(self)\ndef __repr__(self):\n    with self.lock: return ""',
            ("def size(self): return 1 if self else 0\ndef __bool__(self):\n    with self.lock: return True"),
            "def size(self): return 1 if self else 0\ndef __len__(self):\n    with self.lock: return 1",
            "def size(self): return self.n\n@property\ndef n(self):\n    with self.lock: return 1",
            (
                "def size(self): self.n = 1\n@property\ndef n(self): return 1\n@n.setter\n"
                "def n(self, v):\n    with self.lock: self.items = v"
            ),
            (
                "@contextlib.contextmanager\ndef guard(self):\n    with self.lock: yield\n"
                "def size(self):\n    with self.guard(): return 1"
            ),
            ("def size(self):\n    with contextlib.ExitStack() as s:\n        s.enter_context(self.lock)"),
            (
                "def __enter__(self): self.lock.acquire()\n"
                "def __exit__(self, *a): self.lock.release()\ndef size(self):\n    with self: return 1"
            ),
        ],
        "HOLD": [
            "with self.lock: self.size()",
            "self.lock.acquire()\ntry: self.size()\nfinally: self.lock.release()",
            "with contextlib.ExitStack() as s:\n    s.enter_context(self.lock)\n    self.size()",
            "with threading.Condition(self.lock): self.size()",
            "if self.lock.acquire(timeout=1):\n    try: self.size()\n    finally: self.lock.release()",
            'with self.lock: getattr(self, "size")()',
            "with self.lock: Box.size(self)",
            'with self.lock: {"a": self.size}["a"]()',
            "with self.lock:\n    for f in [self.size]: f()",
        ],
    },
    {"MAKE": "self.lock = threading.Lock()"},
)
CHECKING = Family(
    "QL101",
    """
    jobs, lock = queue.Queue(99), threading.Lock()
    for n in range(20):
        jobs.put(n)
    def work():
        def locked(function):
            def inner():
                GUARD
                    return function()
            return inner
        class Backlog:
            def __len__(self):
                return jobs.qsize()
        @locked
        def take():
            TAKE
        for job in iter(take, None):
            print(job)
    for _ in range(3):
        Thread(target=work).start()
    """,
    {
        "GUARD": ["with lock:"],
        "TAKE": [
            "return None if jobs.empty() else jobs.get()",
            "return jobs.get() if len(Backlog()) else None",
            "return jobs.get() if Backlog() else None",
        ],
    },
    {"GUARD": "if True:"},
)
IDIOMS = [
    pytest.param(family, {part: idiom}, id=f"{family.code} {part} {' '.join(idiom.split())[-70:]}")
    for family in (SENTINELS, SENTINELS_FOR_A_POOL, ACKNOWLEDGING, CANCELLING, LOCKING, CHECKING)
    for part, idioms in family.parts.items()
    for idiom in idioms
]


@pytest.mark.parametrize(("family", "chosen"), IDIOMS)
def test_the_verdict_is_the_same_in_each_idiom(tmp_path, family, chosen):
    assert family.codes(tmp_path / "correct", chosen) == set()
    assert family.code in family.codes(tmp_path / "broken", chosen | family.broken)
