"""The level follows from what is in sight, and the finding points at the other party."""

from pathlib import Path

import pytest
from linting import lint_text, verdicts

HEAD = "import asyncio, itertools, multiprocessing, queue, sys, threading, time\n"
POOL = """
def work(jobs):
    while True:
        job = jobs.get()
{body}

def run(items, size):
    jobs = queue.Queue(100)
    crew = [threading.Thread(target=work, args=(jobs,)) for _ in range({workers})]
    for member in crew:
        member.start()
    for item in items:
        jobs.put(item)
{ending}
    for member in crew:
        member.join()
"""
CAREFUL = """\
        try:
            if job is None:
                return
            job.run()
        except Exception:
            pass
        finally:
            jobs.task_done()"""
CARELESS = CAREFUL.replace("        except Exception:\n            pass\n", "")
ONE_EACH = "    jobs.join()\n    for _ in crew:\n        jobs.put(None)"
STAGES = """
def stage(source, sink):
    while (item := source.get()) is not None:
        sink.put(item)
    sink.put(None)

def collect(source, results):
    for item in iter(source.get, None):
        results.append(item)
"""
DRIVER = """
first, second, results = queue.Queue(9), queue.Queue(9), []
crew = [threading.Thread(target=stage, args=(first, second)) for _ in range({})]
others = [threading.Thread(target=collect, args=(second, results)) for _ in range({})]
for thread in crew + others:
    thread.start()
first.put("item")
for _ in crew:
    first.put(None)
"""


def pool(body: str = CAREFUL, workers: int | str = "size", ending: str = ONE_EACH) -> str:
    return POOL.format(body=body, workers=workers, ending=ending)


def sentinels(count: int | str) -> str:
    return f"    jobs.join()\n    for _ in range({count}):\n        jobs.put(None)"


STOPS = "        if job is None:\n            jobs.task_done()\n            return\n"


@pytest.mark.parametrize(
    ("program", "expected"),
    [
        (pool(), []),
        (pool(ending=sentinels("len(crew)")), []),
        (pool(ending=sentinels("size + 1")), []),
        (pool(workers=1, ending=sentinels(1)), []),
        (pool(ending=sentinels(1)), ["QL301 error"]),
        (pool(ending=sentinels("size - 1")), ["QL301 error"]),
        (pool(workers=4, ending=sentinels(2)), ["QL301 error"]),
        (pool(ending=sentinels("SETTING")), ["QL301 warning"]),
        (pool(body=STOPS + "        job.run()\n        jobs.task_done()"), ["QL201 error"]),
        (pool(body=STOPS + "        print(job)\n        jobs.task_done()"), ["QL201 warning"]),
        (pool(body=STOPS + "        # ... the work ...\n        jobs.task_done()"), ["QL201 warning"]),
        (pool(body=STOPS + "        logging.info(job)\n        jobs.task_done()"), []),
        (pool(body=STOPS + "        print(job)"), ["QL202 error"]),
        (pool(body=CARELESS), []),
        (
            pool(body=CARELESS, ending="    for _ in crew:\n        jobs.put(None)\n    jobs.join()"),
            ["QL204 warning"],
        ),
        (STAGES, []),
        (STAGES + DRIVER.format(3, 3), []),
        (STAGES + DRIVER.format(6, 3), ["QL302 error"]),
        (STAGES + DRIVER.format(3, 6), ["QL301 error"]),
        ("q = queue.Queue()\nq.put(1)\nprint(q.get())", []),
        ("q = queue.Queue()\ndef submit(item):\n    q.put(item)", ["QL401 warning"]),
        ("q = queue.SimpleQueue()\ndef submit(item):\n    q.put(item)", []),
        ("q = queue.Queue(-1)\nfor line in sys.stdin:\n    q.put(line)", ["QL401 warning"]),
        (
            "def main():\n    q = queue.Queue(-1)\n    for line in sys.stdin:\n        q.put(line)\nmain()",
            ["QL401 error"],
        ),
        ("q = queue.PriorityQueue(9)\nq.put((1, {}))\nq.put((2, {}))", []),
        ("q = queue.PriorityQueue(9)\ndef add(rank):\n    q.put((rank, time.time(), {}))", ["QL501 error"]),
        (
            "q = queue.PriorityQueue(9)\ndef add(rank):\n    q.put((rank, next(itertools.count()), {}))",
            ["QL501 error"],
        ),
        ("q = queue.PriorityQueue(9)\ndef add(rank, job):\n    q.put((rank, id(job), job))", []),
        ("def drain(q):\n    while not q.empty():\n        q.get()", ["QL101 warning"]),
        ("async def drain(q):\n    while not q.empty():\n        await q.get()", []),
    ],
)
def test_the_level_follows_the_evidence(tmp_path: Path, program: str, expected: list[str]) -> None:
    assert verdicts(lint_text(tmp_path, HEAD + program)) == expected


def test_a_finding_names_the_counts_and_the_other_parties(tmp_path: Path) -> None:
    text = HEAD + pool(workers=4, ending=sentinels(1))
    (finding,) = lint_text(tmp_path, text)
    lines = text.split("\n")
    assert finding.message.startswith("1 sentinel for 4 workers on `jobs`: 3 ")
    assert (
        lines[finding.span.line - 1][finding.span.column - 1 : finding.span.end_column - 1]
        == "jobs.put(None)"
    )
    assert [lines[related.span.line - 1].strip() for related in finding.related] == [
        "member.start()",
        "job = jobs.get()",
    ]


@pytest.mark.parametrize(
    ("bounds", "expected"),
    [("9", ["QL305 warning"]), ("0, 9", ["QL305 warning"]), ("1, 9", []), ("*bounds", [])],
)
def test_a_truth_test_is_ambiguous_only_for_a_range_known_to_start_at_zero(
    tmp_path: Path, bounds: str, expected: list[str]
) -> None:
    program = f"""
def work(jobs):
    while job := jobs.get():
        print(job)

def run(bounds):
    jobs = queue.Queue(5)
    threading.Thread(target=work, args=(jobs,)).start()
    for number in range({bounds}):
        jobs.put(number)
    jobs.put(None)
"""
    assert verdicts(lint_text(tmp_path, HEAD + program)) == expected
