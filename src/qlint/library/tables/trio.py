"""trio 0.22 and later."""

from qlint.library.rows import (
    EntersLoop,
    Itself,
    Library,
    Limits,
    Makes,
    Offloads,
    RunsLoop,
    SameAs,
    Sleeps,
    Starts,
    each,
    like,
)
from qlint.library.tables.anyio import STREAM

_CHANNEL = STREAM._replace(
    name="trio.open_memory_channel",
    empty="trio.WouldBlock",
    full="trio.WouldBlock",
    ended="trio.EndOfChannel",
)

LIBRARY = Library(
    packages=("trio",),
    rows={
        _CHANNEL.name: _CHANNEL,
        "trio.open_nursery": Makes("group"),
        "trio.open_nursery.start_soon": Starts("task"),
        "trio.open_nursery.start": Starts("task", awaits_readiness=True),
        "trio.open_nursery.cancel_scope": Itself(),
        **each("trio", "move_on_after move_on_at CancelScope", Limits()),
        **each("trio", "fail_after fail_at", Limits("trio.TooSlowError")),
        "trio.Cancelled": SameAs("asyncio.CancelledError"),
        "trio.run": RunsLoop(),
        "trio.to_thread.run_sync": Offloads(
            options=("abandon_on_cancel", "limiter", "thread_name"), is_shielded=True
        ),
        **each("trio.from_thread", "run run_sync", EntersLoop()),
        **each("trio", "sleep sleep_until lowlevel.checkpoint", Sleeps()),
        "trio.sleep_forever": Sleeps(is_endless=True),
        **like("trio", "asyncio", "Lock Event Semaphore Condition"),
    },
    methods={"start_soon": Starts("task", is_in_a_group=True)},
)
