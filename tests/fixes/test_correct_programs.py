"""A safe fix never touches a correct program, however hard that is to follow."""

from pathlib import Path

import pytest

from qlint.analysis.session import Session
from qlint.filtering.settings import Settings
from qlint.linting.repair import repair

CASES = Path(__file__).parent.parent / "analysis" / "cases"
PROGRAM = """\
import atexit, contextlib, functools, operator, queue, sys, threading, types, weakref
import elsewhere

jobs = queue.Queue()
{setup}


def work():
    while True:
        job = jobs.get()
        print(job)
        {ack}


threading.Thread(target=work, daemon=True).start()
for number in range(3):
    jobs.put(number)
jobs.join()
"""
HELPERS = """\
import sys
registry = {}
def finish(q): q.task_done()
def call(f): f()
def by_name(q, name): getattr(q, name)()
def finish_registered(): registry["jobs"].task_done()
def finish_main(): sys.modules["__main__"].jobs.task_done()
def finish_imported():
    from __main__ import jobs
    jobs.task_done()
"""
ACK = "def ack(): jobs.task_done()\n"
# What comes before the worker, and the statement through which it acknowledges.
WAYS = {
    "a decorated getter": ("@elsewhere.memo\ndef get(): return jobs", "get().task_done()"),
    "a cached getter": ("@functools.cache\ndef get(): return jobs", "get().task_done()"),
    "a decorated helper": ("@elsewhere.retry\n" + ACK, "ack()"),
    "a decorator that acknowledges": (
        "def acking(f):\n def inner():\n  f()\n  jobs.task_done()\n return inner\n@acking\ndef step(): pass",
        "step()",
    ),
    "a decorator given the queue": ("@elsewhere.acking(jobs)\ndef step(): pass", "step()"),
    "a computed name": ("", "getattr(jobs, 'task_' + 'done')()"),
    "a name in a variable": ("NAME = 'task_done'", "getattr(jobs, NAME)()"),
    "a method caller": ("", "operator.methodcaller('task_done')(jobs)"),
    "an attribute getter": ("", "operator.attrgetter('task_done')(jobs)()"),
    "__getattribute__": ("", "jobs.__getattribute__('task_done')()"),
    "the class's method": ("", "queue.Queue.task_done(jobs)"),
    "the type's method": ("", "type(jobs).task_done(jobs)"),
    "a method of an unread object's type": ("", "type(elsewhere.thing()).finish(jobs)"),
    "a method of one of two unread objects": ("", "(elsewhere.one() or elsewhere.other()).finish(jobs)"),
    "one of two unread queues": ("", "(elsewhere.one() or elsewhere.other()).task_done()"),
    "a method of a computed object": ("", "(elsewhere.root / 'jobs').finish(jobs)"),
    "a computed queue": ("", "max(elsewhere.one, elsewhere.other).task_done()"),
    "a field of a computed object": ("", "(elsewhere.one() or elsewhere.other()).jobs = jobs"),
    "a handler added with +=": ("elsewhere.hooks += jobs.task_done", "elsewhere.finish()"),
    "an overloaded operator": ("", "elsewhere.pipe << jobs"),
    "merged dicts": ("", "elsewhere.finish({'job': job} | {'queue': jobs})"),
    "a zip": ("", "elsewhere.finish(zip([jobs], [job]))"),
    "the least of two": ("", "elsewhere.finish(min(jobs, elsewhere.spare, key=id))"),
    "a method that is named like a lock's": ("", "elsewhere.pool().release(jobs)"),
    "the module's globals": ("", "elsewhere.finish(globals())"),
    "lists in lists": ("", "elsewhere.finish([[[[jobs]]]])"),
    "a built-in exception": ("", "elsewhere.finish(ValueError(jobs))"),
    "a thread that unread code starts": ("", "elsewhere.finish(threading.Thread(target=jobs.task_done))"),
    "a function that is named like a logger's": ("", "elsewhere.log.error('done', jobs)"),
    "a method that is named like a queue's": ("", "elsewhere.pool().join(jobs)"),
    "a subscript": ("", "elsewhere.table[jobs]"),
    "a deleted subscript": ("", "del elsewhere.table[jobs]"),
    "a test for membership": ("", "jobs in elsewhere.table"),
    "a comparison": ("", "elsewhere.thing == jobs"),
    "the queue's variables": ("", "elsewhere.finish(vars(jobs))"),
    "the queue's __dict__": ("", "elsewhere.finish(jobs.__dict__)"),
    "the module itself": ("", "elsewhere.finish(sys.modules[__name__])"),
    "a method that is named like a loop's": ("", "elsewhere.pool().create_task(jobs)"),
    "an iterator of calls": ("", "next(iter(jobs.task_done, 1))"),
    "a class's body": ("", "class Inner: jobs.task_done()"),
    "a class's constant": ("", "class Inner: done = jobs.task_done()"),
    "a bound method": ("done = jobs.task_done", "done()"),
    "a default argument": ("def ack(done=jobs.task_done): done()", "ack()"),
    "a partial": ("done = functools.partial(queue.Queue.task_done, jobs)", "done()"),
    "a callback": ("", "elsewhere.later(jobs.task_done)"),
    "a lambda": ("", "elsewhere.later(lambda: jobs.task_done())"),
    "a registered callback": (ACK + "elsewhere.on_finish(ack)", "elsewhere.finish()"),
    "a callback in an attribute": (ACK + "elsewhere.hooks.done = ack", "elsewhere.finish()"),
    "a bound method in an attribute": ("elsewhere.done = jobs.task_done", "elsewhere.finish()"),
    "a queue in an attribute": ("elsewhere.settings.jobs = jobs", "elsewhere.finish()"),
    "a queue in a foreign table": ("elsewhere.table['jobs'] = jobs", "elsewhere.finish()"),
    "a queue in an object": (
        "class Box:\n def __init__(self): self.jobs = jobs\nbox = Box()",
        "elsewhere.finish(box)",
    ),
    "a getter handed on": ("", "elsewhere.finish(lambda: jobs)"),
    "a timer": ("", "threading.Timer(0, jobs.task_done).start()"),
    "a finalizer": ("class Token: pass", "weakref.finalize(Token(), jobs.task_done)"),
    "__del__": ("class Token:\n def __del__(self): jobs.task_done()", "Token()"),
    "an operator": ("class Tally:\n def __add__(self, n): jobs.task_done()\ntally = Tally()", "tally + 1"),
    "a setter": (
        "class Tally:\n def __setitem__(self, k, v): jobs.task_done()\ntally = Tally()",
        "tally[job] = 1",
    ),
    "a property": ("class Box:\n @property\n def done(self): jobs.task_done()\nbox = Box()", "box.done"),
    "an exit stack": ("", "with contextlib.ExitStack() as stack: stack.callback(jobs.task_done)"),
    "a generator": (
        "def acks():\n while True:\n  jobs.task_done()\n  yield\nacker = acks()",
        "next(acker)",
    ),
    "map": ("", "list(map(queue.Queue.task_done, [jobs]))"),
    "recursion": ("def ack(n):\n if n: ack(n - 1)\n else: jobs.task_done()", "ack(3)"),
    "recursion that swaps": (
        "def ack(a, b):\n if a is None: ack(b, a)\n else: a.task_done()",
        "ack(None, jobs)",
    ),
    "mutual recursion": (ACK + "def a(n): b(n) if n else ack()\ndef b(n): a(n - 1)", "a(3)"),
    "a long chain": (
        "def f0(): jobs.task_done()\n" + "".join(f"def f{n + 1}(): f{n}()\n" for n in range(250)),
        "f250()",
    ),
    "another module": ("import helpers", "helpers.finish(jobs)"),
    "another module's callback": ("import helpers", "helpers.call(jobs.task_done)"),
    "another module's computed name": ("import helpers", "helpers.by_name(jobs, 'task_done')"),
    "another module's table": (
        "import helpers\nhelpers.registry['jobs'] = jobs",
        "helpers.finish_registered()",
    ),
    "a module that looks back": ("import helpers", "helpers.finish_main()"),
    "a module that imports back": ("import helpers", "helpers.finish_imported()"),
    "a module loaded by name": ("helpers = __import__('helpers')", "helpers.finish(jobs)"),
    "a dict of queues": ("lanes = {'a': jobs, 'b': queue.Queue()}", "lanes[elsewhere.lane()].task_done()"),
    "a dict filled late": ("lanes = {}\nlanes.update(a=jobs)", "lanes.get('a').task_done()"),
    "a dict of methods": ("steps = dict(done=jobs.task_done)", "steps['done']()"),
    "a namespace": ("box = types.SimpleNamespace(done=jobs.task_done)", "box.done()"),
    "setattr": ("class Box: pass\nbox = Box()\nsetattr(box, 'd' + 'o', jobs.task_done)", "box.do()"),
    "a weak reference": ("ref = weakref.ref(jobs)", "ref().task_done()"),
    "a global by name": ("", "globals()['jobs'].task_done()"),
    "a function by name": (ACK, "globals()['ack']()"),
    "a method by name": (
        "class Steps:\n def on_done(self): jobs.task_done()",
        "getattr(Steps(), f'on_{job}')()",
    ),
    "eval": ("", "eval('jobs.task_done()')"),
    "a private queue in an object": (
        "class Box:\n def __init__(self): self._jobs = jobs\n def close(self): self._jobs.task_done()",
        "elsewhere.finish(Box())",
    ),
    "a queue stored after the escape": (
        "class Box: pass\nbox = Box()\nelsewhere.watch(box)\nbox.jobs = jobs",
        "pass",
    ),
    "a queue two objects down": (
        "class Box:\n def __init__(self, inner): self.inner = inner\nbox = Box(Box(jobs))",
        "elsewhere.finish(box)",
    ),
    "a class's attribute": ("class Box:\n held = jobs", "elsewhere.finish(Box)"),
    "a foreign base class": (
        "class Box(elsewhere.Base):\n def __init__(self): self.jobs = jobs",
        "Box().finish()",
    ),
    "a hook of a foreign base": (
        "class Box(elsewhere.Base):\n def hook(self): jobs.task_done()",
        "Box().go()",
    ),
    "a partial handed on": ("", "elsewhere.later(functools.partial(elsewhere.finish, jobs))"),
    "a thread on unread code": ("", "threading.Thread(target=elsewhere.finish, args=(jobs,)).start()"),
    "a keyword": ("", "elsewhere.finish(**{'queue': jobs})"),
    "a comprehension": ("", "[each.task_done() for each in (jobs,)]"),
    "a generator handed on": ("", "elsewhere.finish(each for each in [jobs])"),
    "a context variable": (
        "import contextvars\nnow = contextvars.ContextVar('q', default=jobs)",
        "elsewhere.go(now)",
    ),
    "a thread's own storage": ("mine = threading.local()\nmine.jobs = jobs", "mine.jobs.task_done()"),
    "an exception": ("", "with elsewhere.catching(): raise elsewhere.Done(jobs)"),
    "a match": ("def ack(x):\n match x:\n  case [q]: q.task_done()", "ack([jobs])"),
    "a flag set later": (
        "def ack(on=False):\n if on: jobs.task_done()\n else: elsewhere.later(ack, True)",
        "ack()",
    ),
    "a context manager": (
        "class Acking:\n def __enter__(self): pass\n def __exit__(self, *error): jobs.task_done()",
        "with Acking(): pass",
    ),
    "a pushed context manager": (
        "@contextlib.contextmanager\ndef acking():\n yield\n jobs.task_done()",
        "with contextlib.ExitStack() as stack: stack.enter_context(acking())",
    ),
    "a sort key": ("", "sorted([jobs], key=queue.Queue.task_done)"),
    "a decorated method": (
        "class Box:\n @elsewhere.acking(jobs.task_done)\n def step(self): pass",
        "Box().step()",
    ),
    "a replaced get": (
        "take = jobs.get\ndef get():\n job = take()\n jobs.task_done()\n return job\njobs.get = get",
        "pass",
    ),
}


def fixed(path: Path) -> bytes:
    return repair(Session(), str(path), path.read_bytes(), Settings(), allows_unsafe=False).content


def test_a_task_done_that_is_plainly_missing_is_added(write):
    assert b"jobs.task_done()" in fixed(write("main.py", PROGRAM.format(setup="", ack="pass")))


@pytest.mark.parametrize("way", WAYS)
def test_no_second_task_done_is_added(write, way):
    setup, ack = WAYS[way]
    write("helpers.py", HELPERS)
    path = write("main.py", PROGRAM.format(setup=setup, ack=ack))
    assert fixed(path).count(b"task_done") == path.read_bytes().count(b"task_done")


@pytest.mark.parametrize("case", sorted(CASES.glob("*/*.ok*")), ids=lambda case: case.name)
def test_a_correct_case_is_left_as_it_is(write, case):
    originals = {path.relative_to(case): path for path in case.rglob("*.py")} or {"main.py": case}
    copies = [write(name, path.read_bytes()) for name, path in originals.items()]
    assert [copy.name for copy in copies if fixed(copy) != copy.read_bytes()] == []
