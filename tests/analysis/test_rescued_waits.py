"""A wait under a lock that a third party ends, by cancelling the worker or by releasing the lock."""

import pytest
from pairs import Pair

AWAITS_A_WRITER = """
    async def main():
        lock, loop = asyncio.Lock(), asyncio.get_running_loop()

        async def write():
            async with lock:
                print("written")

        async def watch():
            await asyncio.sleep(1)
            writer.cancel()

        async with lock:
            writer = asyncio.create_task(write())
            HERE
            try:
                await writer
            except asyncio.CancelledError:
                print("gave up")
        loop.call_soon(writer.cancel)

    asyncio.run(main())
    """

JOINS_A_RUNNER = """
    gate, other = threading.Lock(), threading.Lock()

    def run():
        with gate:
            print("off")

    gate.acquire()
    other.acquire()
    runner = threading.Thread(target=run)
    runner.start()
    HERE.start()
    runner.join()
    """

PAIRS = {
    "a callback cancels": Pair(
        "QL605", "loop.call_later(1, lambda: writer.cancel())", "loop.call_later(1, print)", AWAITS_A_WRITER
    ),
    "the cancel is the callback": Pair("QL605", "loop.call_later(1, writer.cancel)", "pass", AWAITS_A_WRITER),
    "a task cancels": Pair("QL605", "guard = asyncio.create_task(watch())", "pass", AWAITS_A_WRITER),
    "a thread releases": Pair(
        "QL605",
        "threading.Thread(target=lambda: gate.release())",
        "threading.Thread(target=lambda: other.release())",
        JOINS_A_RUNNER,
    ),
    "a timer releases": Pair(
        "QL605", "threading.Timer(1, gate.release)", "threading.Timer(1, other.release)", JOINS_A_RUNNER
    ),
}


@pytest.mark.parametrize("name", PAIRS)
def test_only_the_wait_that_nobody_ends_is_reported(tmp_path, name):
    PAIRS[name]._replace(is_packaged=False).check(tmp_path)
