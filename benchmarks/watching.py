"""Prints what `--run` and `pytest --qlint` cost a program that only locks and queues.

python -m benchmarks.watching [ROUNDS]
"""

from __future__ import annotations

import argparse
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

_PROGRAM = """
import asyncio, queue, sys, threading

def test_locks():
    lock = threading.Lock()
    def work():
        for _ in range(3_000_000):
            with lock:
                pass
    threads = [threading.Thread(target=work) for _ in range(2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()

def test_queue():
    jobs = queue.Queue(1000)
    def work():
        while True:
            jobs.get()
            jobs.task_done()
    threading.Thread(target=work, daemon=True).start()
    for item in range(200_000):
        jobs.put(item)
    jobs.join()

def test_asyncio_queue():
    async def work(jobs):
        while True:
            await jobs.get()
            jobs.task_done()
    async def main():
        jobs = asyncio.Queue(1000)
        worker = asyncio.create_task(work(jobs))
        for item in range(400_000):
            await jobs.put(item)
        await jobs.join()
    asyncio.run(main())

if __name__ == "__main__":
    globals()[sys.argv[1]]()
"""
_LOADS = {"test_locks": "`Lock`", "test_queue": "`queue.Queue`", "test_asyncio_queue": "`asyncio.Queue`"}


def _cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _time(arguments: list[str], folder: str) -> tuple[float, float]:
    wall, cpu = time.perf_counter(), _cpu_seconds()
    subprocess.run(
        [sys.executable, *arguments], cwd=folder, check=True, stdout=subprocess.DEVNULL, timeout=120
    )
    return time.perf_counter() - wall, _cpu_seconds() - cpu


def _compare(plain: list[str], watched: list[str], folder: str, rounds: int) -> str:
    """Medians. The two take turns, so that a busy spell on the machine slows both."""
    pairs = [(_time(plain, folder), _time(watched, folder)) for _ in range(rounds)]
    wall, cpu = (statistics.median(ours[clock] / base[clock] for base, ours in pairs) for clock in (0, 1))
    return f"{statistics.median(base[0] for base, _ in pairs):.2f} s | {wall:.2f} | {cpu:.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.watching", description="Measure watching.")
    parser.add_argument("rounds", nargs="?", type=int, default=5)
    rounds = parser.parse_args().rounds
    print("| Load | Under | Plain | Wall ratio | CPU ratio |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "load.py").write_text(_PROGRAM)
        for name, label in _LOADS.items():
            script, test = ["load.py", name], ["-m", "pytest", "-q", f"load.py::{name}"]
            for mode, plain, watched in (
                ("--run", script, ["-m", "qlint", "--run", *script]),
                ("--qlint", test, [*test, "--qlint"]),
            ):
                print(f"| {label} | `{mode}` | {_compare(plain, watched, folder, rounds)} |", flush=True)


if __name__ == "__main__":
    main()
