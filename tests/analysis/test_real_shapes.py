"""Kinds of code in released packages that the model once lost, each beside its harmless twin."""

import textwrap

import pytest
from linting import lint_files
from pairs import Pair

from qlint.facts import looping
from qlint.interpret import budgets

HEAD = "import asyncio, collections, multiprocessing, queue, sys, threading\n"


def codes(folder, choice, **modules):
    """The findings in a package of these modules."""
    files = {
        f"app/{name}.py": HEAD + textwrap.dedent(text).replace("HERE", choice)
        for name, text in modules.items()
    }
    return {finding.code for finding in lint_files(folder, files | {"app/__init__.py": ""})}


PAIRS = {
    "a branch of a public method that the package's own call rules out": Pair(
        "QL104",
        "queue.Empty",
        "queue.Full",
        """
        class Outbox:
            def __init__(self):
                self._letters = queue.Queue(5)

            def __exit__(self, *error):
                self.seal()

            def seal(self, keep=True):
                while not keep:
                    try:
                        self._letters.get_nowait()
                    except HERE:
                        break
                self._letters.put(None)
        """,
    ),
    "a wrong handler, beside another `try` that is right to have it": Pair(
        "QL104",
        "asyncio.QueueEmpty",
        "TimeoutError",
        """
        class Inbox:
            def __init__(self):
                self._letters = asyncio.Queue(5)

            async def take(self, seconds):
                if seconds:
                    try:
                        return await asyncio.wait_for(self._letters.get(), seconds)
                    except TimeoutError:
                        return None
                try:
                    return self._letters.get_nowait()
                except HERE:
                    return None
        """,
    ),
    "a second acknowledgement, after a loop that discards leftovers": Pair(
        "QL203",
        "pass",
        "self._rows.task_done()",
        """
        class Feed:
            def __init__(self):
                self._rows = queue.Queue(5)

            def read(self, is_stale):
                while is_stale and not self._rows.empty():
                    self._rows.get()
                row = self._rows.get()
                self._rows.task_done()
                HERE
                return row
        """,
    ),
    "a second acknowledgement, for one item that was skipped": Pair(
        "QL203",
        "self._rows.get()",
        "pass",
        """
        class Feed:
            def __init__(self):
                self._rows = queue.Queue(5)

            def read(self):
                HERE
                row = self._rows.get()
                self._rows.task_done()
                self._rows.task_done()
                return row
        """,
    ),
    "processes that are terminated only after they have been joined": Pair(
        "QL301",
        "5",
        "",
        """
        def work(jobs):
            while jobs.get() is not None:
                pass

        def run():
            jobs = multiprocessing.Queue(5)
            children = [multiprocessing.Process(target=work, args=(jobs,)) for _ in range(4)]
            try:
                for child in children:
                    child.start()
                jobs.put(None)
                for child in children:
                    child.join(HERE)
            finally:
                for child in children:
                    child.terminate()
        """,
    ),
    "a wait under either of two tests": Pair(
        "QL602",
        "while",
        "if",
        """
        class Tally:
            def __init__(self):
                self._changed, self._seen, self._wanted = threading.Condition(), 0, None

            def add(self, wanted):
                with self._changed:
                    self._seen += 1
                    self._wanted = wanted
                    self._changed.notify_all()

            def finish(self):
                with self._changed:
                    HERE self._wanted is None or self._seen < self._wanted:
                        self._changed.wait()
                    self._wanted = None
        """,
    ),
}

SHELF = """
    class Shelf:
        def __init__(self):
            self._changed, self._books, self._is_shut = threading.Condition(), collections.deque(), False

        def add(self, book):
            with self._changed:
                self._books.append(book)
                self._changed.notify()

        def shut(self):
            with self._changed:
                self._is_shut = True
                {on_shutting}
                self._changed.notify_all()

        def withdraw(self, book):
            with self._changed:
                {on_withdrawing}

        def take(self):
            with self._changed:
                if not self._books and not self._is_shut:
                    self._changed.wait()
                if {test}:
                    return None
                return self._books.popleft()
"""
PAIRS["a wake-up after which only the stop flag is tested"] = Pair(
    "QL602",
    "not self._books",
    "self._is_shut",
    SHELF.format(on_shutting="", on_withdrawing="self._books.remove(book)", test="HERE"),
)
PAIRS["the same, where only the waiter takes anything out"] = Pair(
    "QL602",
    "pass",
    "self._books.remove(book)",
    SHELF.format(on_shutting="", on_withdrawing="HERE", test="self._is_shut"),
)
PAIRS["the same, where the other remover also sets that flag"] = Pair(
    "QL602",
    "pass",
    "self._books.remove(book)",
    SHELF.format(on_shutting="self._books.clear()", on_withdrawing="HERE", test="self._is_shut"),
)


@pytest.mark.parametrize("name", PAIRS)
def test_only_the_harmful_one_is_reported(tmp_path, name):
    pair = PAIRS[name]
    assert codes(tmp_path / "harmless", pair.harmless, main=pair.program) == set()
    assert codes(tmp_path / "harmful", pair.harmful, main=pair.program) == {pair.code}


@pytest.mark.parametrize(("size", "expected"), [("Queue.qsize", set()), ("len", {"QL901"})])
def test_a_backport_that_has_no_length_either(tmp_path, size, expected):
    main = """
        if sys.version_info >= (3, 13):
            from asyncio import Queue
        else:
            class Queue:
                def qsize(self):
                    return 0

        class Inbox:
            def __init__(self):
                self._letters = Queue(5)

            def count(self):
                return HERE(self._letters)
    """
    assert codes(tmp_path, size, main=main) == expected


@pytest.mark.parametrize(("call", "expected"), [("qsize", set()), ("get_nowait", {"QL101"})])
def test_a_class_whose_methods_are_functions_in_other_modules(tmp_path, call, expected):
    setup = """
        def _trim(camera):
            while camera.is_on:
                if camera.frames.qsize() > camera.depth:
                    camera.frames.get()

        def equip(camera):
            camera.frames = queue.Queue(5)
            threading.Thread(target=_trim, args=(camera,), daemon=True).start()
    """
    upkeep = """
        def drop_one(camera):
            try:
                camera.frames.HERE()
            except queue.Empty:
                pass
    """
    main = """
        from app.setup import equip
        from app.upkeep import drop_one

        class Camera:
            def __init__(self):
                equip(self)

            def drop(self):
                drop_one(self)
    """
    assert codes(tmp_path, call, main=main, setup=setup, upkeep=upkeep) == expected


@pytest.mark.parametrize(("last", "expected"), [("self._jobs.task_done()", set()), ("pass", {"QL202"})])
def test_a_spent_budget_hides_no_call_that_no_code_makes(tmp_path, monkeypatch, last, expected):
    monkeypatch.setattr(budgets, "REPEATS_IN_PACKAGES", (0, 0))
    monkeypatch.setattr(budgets, "REPEATS_FOR_EACH_ACTOR", 0)
    main = """
        class Spool:
            def __init__(self):
                self._jobs = queue.Queue(5)
                threading.Thread(target=self._work, daemon=True).start()

            def _work(self):
                while True:
                    self._jobs.get()
                    HERE

            def _add(self, job):
                self._jobs.put(job)

            def _add_twice(self, job):
                self._jobs.put(job)
                self._add(job)

            def run(self, job):
                self._add_twice(job)
                self._add_twice(job)
                self._jobs.join()
    """
    assert codes(tmp_path, last, main=main) == expected


def test_a_reply_queue_is_not_followed_round_its_callers_loop(tmp_path, monkeypatch):
    followed, ways_on = set(), looping._ways_on

    def spy(queue, get, item, known, *arguments, **options):
        followed.update([queue.name] if known else [])
        return ways_on(queue, get, item, known, *arguments, **options)

    monkeypatch.setattr(looping, "_ways_on", spy)
    main = """
        class Poller:
            def __init__(self, requests):
                self._requests, self._is_on = requests, True
                threading.Thread(target=self._poll, daemon=True).start()

            def _poll(self):
                while self._is_on:
                    reply = queue.Queue(1)
                    self._requests.put({"reply": reply})
                    reply.get()

            def stop(self):
                self._is_on = False
    """
    assert codes(tmp_path, "", main=main) == set()
    assert not followed
