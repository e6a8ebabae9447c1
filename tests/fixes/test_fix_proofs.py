"""Each fix, applied to the broken fixtures: the program is run, and its symptom is gone."""

import subprocess
import sys

import pytest

from qlint.catalogue import fixtures_folder
from qlint.fixes import FIXABLE
from qlint.runtime.fixture import Fixture
from qlint.runtime.run_check import check_run

WITHOUT_A_FIX = {
    "abandoned-get/broken_thread",
    "empty-then-get/broken_processes",
    "priority-without-tie-breaker/broken_bare_item",
    "priority-without-tie-breaker/broken_tasks",
    "sentinel-skipped-on-error/broken_first_caller",
    "sentinel-skipped-on-error/broken_reply",
    "too-few-sentinels/broken_in_turn",
    "wait-outside-loop/broken_missed_notify",
    "worker-dies-on-error/broken_given_up",
}
UNSAFE = (
    "abandoned-get/",
    "borrowed-item-not-returned/broken_error",
    "borrowed-item-not-returned/broken_return",
    "called-target/",
    "sentinel-skipped-on-error/",
    "worker-dies-on-error/",
    "too-few-sentinels/",
    "wait-outside-loop/",
    "unawaited-queue-call/broken_get",
    "unawaited-queue-call/broken_join",
)
BROKEN = sorted(
    f"{rule}/{path.stem}" for rule in FIXABLE for path in (fixtures_folder() / rule).glob("broken_*.py")
)


def run(path):
    return subprocess.run([sys.executable, path], capture_output=True, timeout=30)


@pytest.mark.parametrize("name", [name for name in BROKEN if name not in WITHOUT_A_FIX])
def test_the_symptom_is_gone(name, write, run_qlint, findings):
    rule = name.partition("/")[0]
    path = write("program.py", (fixtures_folder() / f"{name}.py").read_bytes())
    [finding] = findings("--select", rule)
    assert finding["fix"] == ("unsafe" if name.startswith(UNSAFE) else "safe")

    assert "Fixed 1 finding in 1 file." in run_qlint("--fix", "--unsafe-fixes").stderr
    fixed = path.read_bytes()
    assert findings("--fix", "--unsafe-fixes", "--select", rule) == []
    assert path.read_bytes() == fixed

    if name == "sentinel-skipped-on-error/broken_threads":
        # The consumer is released, and the producer's error is still printed.
        result = run(path)
        assert (result.returncode, b"ValueError" in result.stderr) == (0, True)
    else:
        verdict = check_run(Fixture(path))
        assert verdict.result == "confirmed", "\n".join(verdict.details)


@pytest.mark.parametrize("name", sorted(WITHOUT_A_FIX))
def test_the_other_fixtures_are_left_alone(name, write, findings):
    broken = (fixtures_folder() / f"{name}.py").read_bytes()
    path = write("program.py", broken)
    assert {finding["fix"] for finding in findings("--fix", "--unsafe-fixes")} == {None}
    assert path.read_bytes() == broken


def test_the_next_finding_tells_of_a_lone_worker_that_still_dies(write, findings):
    broken = (fixtures_folder() / "task-done-outside-finally/broken_threads.py").read_text()
    write("program.py", broken.replace("range(2)", "range(1)"))
    assert [finding["code"] for finding in findings()] == ["QL201"]
    assert [finding["code"] for finding in findings("--fix")] == ["QL204"]


@pytest.mark.parametrize("name", [name for name in BROKEN if name.startswith("task-done-outside-finally/")])
def test_the_safe_fix_keeps_the_count_right_and_tells_what_is_left(name, write, findings):
    path = write("program.py", (fixtures_folder() / f"{name}.py").read_bytes())
    left = [(finding["code"], finding["level"]) for finding in findings("--fix")]
    assert left == ([] if name.endswith("caught") else [("QL204", "warning")])
    # Whether a daemon gets to print its error before the program ends is a matter of luck.
    path.write_bytes(b"import threading; threading.excepthook = id\n" + path.read_bytes())
    assert run(path).returncode == 0


@pytest.mark.parametrize("first", [(), ("--fix",)], ids=["at once", "after the safe fix"])
def test_the_whole_cure_outlasts_more_errors_than_there_are_workers(first, write, run_qlint):
    broken = (fixtures_folder() / "task-done-outside-finally/broken_threads.py").read_text()
    path = write("program.py", broken.replace('"two"', '"two", "too", "to"'))
    run_qlint(*first)
    notes = ("--min-level", "note") if first else ()
    assert run_qlint("--fix", "--unsafe-fixes", *notes).returncode == 0
    result = run(path)
    assert (result.returncode, result.stderr.count(b"Failed to process a queue item")) == (0, 3)


# Shapes that no fixture has. Each hangs as it stands.
PROGRAMS = {
    "QL202 a batch": """
import queue, threading
jobs = queue.Queue(9)
def work():
    while True:
        batch = []
        while len(batch) < 2:
            job = jobs.get()
            if len(job) > 3:
                continue
            batch.append(job)
        for _ in batch:
            jobs.task_done()
threading.Thread(target=work, daemon=True).start()
for job in ["a", "too long", "b"]:
    jobs.put(job)
jobs.join()
""",
    "QL208 handed to the caller": """
import json, threading
slots = threading.Semaphore(1)
def borrow(text):
    slots.acquire()
    link = json.loads(text)
    return link
def give_back():
    slots.release()
for text in ["not JSON", "1"]:
    try:
        borrow(text)
    except ValueError:
        continue
    give_back()
""",
    "QL208 a handler that misses a cancellation": """
import asyncio
async def borrow(slots, is_ready):
    await slots.acquire()
    try:
        await is_ready.wait()
    except Exception:
        slots.release()
        raise
async def main():
    slots, is_ready = asyncio.Semaphore(1), asyncio.Event()
    try:
        await asyncio.wait_for(borrow(slots, is_ready), 0.01)
        slots.release()
    except TimeoutError:
        is_ready.set()
    await borrow(slots, is_ready)
    slots.release()
asyncio.run(main())
""",
    "QL304 a loop that is left": """
import json, queue, threading
numbers = queue.Queue(9)
def read(lines):
    while True:
        number = json.loads(lines.pop(0))
        if number < 0:
            numbers.put(None)
            break
        numbers.put(number)
threading.Thread(target=read, args=(["1", "two", "-1"],)).start()
for number in iter(numbers.get, None):
    assert number == 1
""",
    "QL804 a get in a thread": """
import asyncio, queue
messages = queue.Queue(9)
async def main():
    for _ in range(2):
        try:
            await asyncio.wait_for(asyncio.to_thread(messages.get), timeout=0.01)
        except TimeoutError:
            pass
asyncio.run(main())
""",
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_program_that_hangs_comes_to_its_end(name, write, run_qlint):
    path = write("program.py", PROGRAMS[name])
    with pytest.raises(subprocess.TimeoutExpired):
        subprocess.run([sys.executable, path], capture_output=True, timeout=1)
    assert "Fixed 1 finding" in run_qlint("--fix", "--unsafe-fixes", "--select", name[:5]).stderr
    assert run(path).returncode == 0
