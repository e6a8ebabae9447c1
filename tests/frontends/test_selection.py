"""Selection by a file's bytes."""

import sys

import pytest

from qlint.project.selection import QUEUE_CALLS, QUEUES, WORKERS
from qlint.project.sources import summarise


@pytest.mark.parametrize(
    ("signs", "sources"),
    [
        (QUEUES, ["LifoQueue()", "Condition ()", "task_done", "put_nowait", "qsize", "q.full( )"]),
        (QUEUES, ["except queue.Empty", "from queue import Full", "import trio\ntrio.open_memory_channel"]),
        (WORKERS, ["Thread(", "ThreadPool", "create_task", "run_in_executor", "asyncio.gather"]),
        (
            QUEUE_CALLS,
            ["q.get()", "q.put", "t.join(timeout=1)", "c.notify_all", "q. get(", "a.pop(0); sleep"],
        ),
        (0, ["Queued", "MyCondition(", "on_task_done", "nowait", "aqsize", "np.empty(3)", "queue Empty"]),
        (0, ["MyThread(", "recreate_task", "d.get(key)", "''.join(a)", "def get(", "a.pop(0)", "Lock"]),
    ],
)
def test_signs(signs, sources):
    assert {source: summarise(source.encode()).signs for source in sources} == dict.fromkeys(sources, signs)


def test_no_search_library_is_needed(run_command, write, pool):
    write("pool.py", pool)
    without = "import sys; sys.modules['ahocorasick_rs'] = None; from qlint.frontends.cli import main; main()"
    assert "QL301" in run_command(sys.executable, "-c", without).stdout
