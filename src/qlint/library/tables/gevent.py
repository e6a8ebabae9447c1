"""gevent, whose greenlets switch only where they block."""

from qlint.library.rows import (
    Library,
    Makes,
    OnEach,
    QueueType,
    SameAs,
    Sleeps,
    Starts,
    each,
    like,
    queues,
    words,
)
from qlint.library.tables.standard import ORDERS

_QUEUE = QueueType("", "thread", ended="queue.ShutDown", is_cooperative=True, iteration="until StopIteration")
_UNJOINABLE = _QUEUE._replace(lacks=words("task_done join shutdown"))
_SPAWN = Starts("greenlet", is_daemon=True)

LIBRARY = Library(
    packages=("gevent",),
    rows={
        **queues("gevent.queue", f"{ORDERS} JoinableQueue", _QUEUE),
        **queues("gevent.queue", "SimpleQueue", _UNJOINABLE),
        **queues("gevent.queue", "Channel", _UNJOINABLE._replace(capacity="none")),
        **like("gevent.queue", "queue", "Empty Full ShutDown"),
        **each("gevent", "spawn spawn_raw Greenlet.spawn", _SPAWN),
        **each("gevent", "spawn_later Greenlet.spawn_later", _SPAWN._replace(target=1)),
        **each("gevent.pool", "Pool Group", Makes("group")),
        **each("gevent.pool", "Pool.spawn Group.spawn", _SPAWN),
        **each("gevent", "joinall wait", OnEach("join")),
        "gevent.killall": OnEach("cancel"),
        "gevent.GreenletExit": SameAs("asyncio.CancelledError"),
        "gevent.sleep": Sleeps(),
        "gevent.event.Event": SameAs("threading.Event"),
    },
)
