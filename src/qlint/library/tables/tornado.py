"""tornado 6."""

from qlint.library.rows import (
    Gathers,
    Gives,
    Library,
    MakesCoroutine,
    Offloads,
    QueueType,
    RunsLoop,
    SameAs,
    Schedules,
    Sleeps,
    Starts,
    Times,
    each,
    queues,
    words,
)
from qlint.library.tables.standard import ORDERS

_QUEUE = QueueType(
    "",
    "asyncio",
    lacks=words("shutdown close"),
    empty="tornado.queues.QueueEmpty",
    full="tornado.queues.QueueFull",
    puts_at_once=True,
    iteration="endless",
)
_SOON = Starts("task", is_callback=True, is_threadsafe=True)
_LOOP = "tornado.ioloop.IOLoop"

LIBRARY = Library(
    packages=("tornado",),
    rows={
        **queues("tornado.queues", ORDERS, _QUEUE),
        **each(_LOOP, "current instance", Gives(_LOOP)),
        **each(_LOOP, "add_callback spawn_callback", _SOON),
        **each(_LOOP, "call_later call_at add_timeout", Starts("task", target=1, is_callback=True)),
        f"{_LOOP}.run_sync": RunsLoop(is_new=False),
        f"{_LOOP}.run_in_executor": Offloads(target=1),
        "tornado.gen.coroutine": MakesCoroutine(),
        "tornado.gen.Return": SameAs("StopIteration"),
        "tornado.gen.multi": Gathers(is_spread=False),
        "tornado.gen.convert_yielded": Schedules(),
        "tornado.gen.with_timeout": Times(awaitable=1, timeout=0),
        "tornado.gen.sleep": Sleeps(),
        **each("tornado", "gen.TimeoutError util.TimeoutError", SameAs("TimeoutError")),
        "tornado.locks.Event": SameAs("asyncio.Event"),
    },
    methods=each("", "add_callback spawn_callback", _SOON),
)
