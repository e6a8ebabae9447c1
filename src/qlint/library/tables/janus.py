"""janus 2: one queue, with a view for threads and a view for tasks."""

from qlint.library.rows import Library, QueueType, SameAs, queues
from qlint.library.tables.standard import ASYNCIO_QUEUE, ORDERS, THREAD_QUEUE

_QUEUE = QueueType(
    "",
    "unknown",
    renames=(("close", "shutdown"), ("aclose", "shutdown")),
    close_discards=True,
    views=(
        ("sync_q", THREAD_QUEUE._replace(is_foreign=True)),
        ("async_q", ASYNCIO_QUEUE._replace(is_foreign=True)),
    ),
)

LIBRARY = Library(
    packages=("janus",),
    rows={
        **queues("janus", ORDERS, _QUEUE),
        **{f"janus.SyncQueue{name}": SameAs(f"queue.{name}") for name in ("Empty", "Full", "ShutDown")},
        **{
            f"janus.AsyncQueue{name}": SameAs(f"asyncio.Queue{name}")
            for name in ("Empty", "Full", "ShutDown")
        },
    },
)
