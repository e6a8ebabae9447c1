"""Cycles of waits that take more than two locks, a semaphore, an event or a future."""

import pytest
from linting import lint_text
from pairs import Pair

THREE_LOCKS = """
    a, b, c, outer = threading.Lock(), threading.Lock(), threading.Lock(), threading.Lock()

    def first():
        with outer, a, b:
            print(1)

    def second():
        with b, c:
            print(2)

    def third():
        with HERE:
            print(3)

    for work in (first, second, third):
        threading.Thread(target=work).start()
    """

SLOTS = """
    slots, others = asyncio.Semaphore(4), asyncio.Semaphore(4)

    async def inner(limit):
        async with limit:
            await asyncio.sleep(0)

    async def outer():
        async with slots:
            await asyncio.sleep(0)
            {}

    async def main():
        await asyncio.gather(*(outer() for _ in range({})))

    asyncio.run(main())
    """

ANSWER = """
    from concurrent.futures import Future

    lock, other, ready, result = threading.Lock(), threading.Lock(), threading.Event(), Future()

    def work():
        {}

    with lock:
        threading.Thread(target=work).start()
        {}
    """

PAIRS = {
    "three locks in order": Pair("QL606", "a, c", "c, a", THREE_LOCKS),
    "three locks, two under one more": Pair("QL606", "outer, c, a", "c, a", THREE_LOCKS),
    "a slot of another semaphore": Pair("QL404", "others", "slots", SLOTS.format("await inner(HERE)", 9)),
    "a slot is left over": Pair("QL404", "3", "4", SLOTS.format("await inner(slots)", "HERE")),
    "a task needs the slot": Pair(
        "QL404", "asyncio.create_task", "await asyncio.gather", SLOTS.format("HERE(inner(slots))", 9)
    ),
    "an event is set under the lock": Pair(
        "QL605", "other", "lock", ANSWER.format("with HERE: ready.set()", "ready.wait()")
    ),
    "a future is set first": Pair(
        "QL605",
        "result.set_result(1); lock.acquire(); lock.release()",
        "lock.acquire(); lock.release(); result.set_result(1)",
        ANSWER.format("HERE", "result.result()"),
    ),
    "the wait is timed": Pair("QL605", "1", "", ANSWER.format("with lock: ready.set()", "ready.wait(HERE)")),
}


@pytest.mark.parametrize("name", PAIRS)
def test_only_a_whole_cycle_is_reported(tmp_path, name):
    PAIRS[name]._replace(is_packaged=False).check(tmp_path)


def test_one_lock_of_two_objects_is_named_as_it_is_written(tmp_path):
    program = """
        import threading

        class Account:
            def __init__(self):
                self.lock = threading.Lock()

        def transfer(source, target):
            with source.lock, target.lock:
                print(1)

        left, right = Account(), Account()
        threading.Thread(target=transfer, args=(left, right)).start()
        threading.Thread(target=transfer, args=(right, left)).start()
        """
    [finding] = lint_text(tmp_path, program)
    assert "`source.lock`" in finding.message and "`target.lock`" in finding.message
