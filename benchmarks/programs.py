"""Generates programs of any size."""

from __future__ import annotations

_IMPORTS = "import queue\nimport threading\n"

_STAGE = """

jobs{n} = queue.Queue(maxsize=8)


def work{n}():
    while True:
        job = jobs{n}.get()
        try:
            if job is None:
                break
            print(job)
        finally:
            jobs{n}.task_done()


def run{n}(items):
    workers = [threading.Thread(target=work{n}) for _ in range(4)]
    for worker in workers:
        worker.start()
    for item in items:
        jobs{n}.put(item)
    jobs{n}.put(None)
    jobs{n}.join()
"""


def with_queues(count: int) -> str:
    return _IMPORTS + "".join(_STAGE.format(n=number) for number in range(count))


def with_workers(count: int) -> str:
    """One queue, and as many different functions that serve it."""
    stage = _STAGE.format(n="")
    work = stage[stage.index("\n\ndef work") : stage.index("\n\ndef run")]
    functions = "".join(work.replace("work", f"work{number}") for number in range(count))
    starts = "".join(f"    threading.Thread(target=work{number}).start()\n" for number in range(count))
    return with_queues(0) + stage.replace(work, functions + work) + starts


def with_branches(count: int) -> str:
    branches = "".join(
        f"            if job == {number}:\n                print({number})\n" for number in range(count)
    )
    return with_queues(1).replace("            print(job)\n", branches)
