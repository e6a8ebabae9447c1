"""anyio 4."""

from qlint.library.rows import (
    EntersLoop,
    Gives,
    Itself,
    Library,
    Limits,
    Makes,
    Offloads,
    QueueType,
    RunsLoop,
    Sleeps,
    Starts,
    each,
    like,
    words,
)

STREAM = QueueType(
    "anyio.create_memory_object_stream",
    "asyncio",
    lacks=words("task_done join shutdown empty full qsize"),
    empty="anyio.WouldBlock",
    full="anyio.WouldBlock",
    ended="anyio.EndOfStream",
    has_timeouts=False,
    capacity="buffer",
    iteration="until ended",
    renames=(
        *(("send", "put"), ("send_nowait", "put_nowait")),
        *(("receive", "get"), ("receive_nowait", "get_nowait")),
        *(("statistics", "qsize"), ("aclose", "close")),
    ),
    has_ends=True,
)

LIBRARY = Library(
    packages=("anyio",),
    rows={
        STREAM.name: STREAM,
        "anyio.create_task_group": Makes("group"),
        "anyio.create_task_group.start_soon": Starts("task"),
        "anyio.create_task_group.start": Starts("task", awaits_readiness=True),
        "anyio.create_task_group.cancel_scope": Itself(),
        **each("anyio", "move_on_after move_on_at CancelScope", Limits()),
        **each("anyio", "fail_after fail_at", Limits("TimeoutError")),
        "anyio.get_cancelled_exc_class": Gives("asyncio.CancelledError"),
        "anyio.run": RunsLoop(),
        "anyio.to_thread.run_sync": Offloads(
            options=("abandon_on_cancel", "cancellable", "limiter"), is_shielded=True
        ),
        **each("anyio.from_thread", "run run_sync", EntersLoop()),
        **each("anyio", "sleep sleep_until lowlevel.checkpoint", Sleeps()),
        "anyio.sleep_forever": Sleeps(is_endless=True),
        **like("anyio", "asyncio", "Lock Event Semaphore Condition"),
    },
    methods={"start_soon": Starts("task", is_in_a_group=True)},
)
