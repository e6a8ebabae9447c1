"""Which thread runs a piece of code, where the code itself cares or cannot know."""

from __future__ import annotations

from qlint import library
from qlint.model.events import Danger, Event, Op, Risk
from qlint.model.graph import tested_before
from qlint.model.model import Model
from qlint.model.queues import patience
from qlint.model.values import Atom, External, Unknown, objects

_IDENTITIES = (".current_thread", ".currentThread", ".get_ident", ".current_task", "._get_running_loop")


def asks_which_thread(event: Event) -> bool:
    """Whether it happens only after a test of the current thread, so that not every caller gets to it."""
    return any(
        name in ("threading.current_thread", "threading.get_ident")
        for atom in tested_before(event)
        for name in _makers(atom)
    )


def is_thread_identity(atom: Atom) -> bool:
    """Whether it comes from a call such as `threading.get_ident()`, and so differs between threads."""
    return any("threading." in name for name in _makers(atom))


def _makers(atom: Atom) -> list[str]:
    """The names of the library functions whose result this is, or is a part of."""
    root = atom.root if isinstance(atom, Unknown) else None
    origin = root.origin if isinstance(root, Unknown) else None
    callees = origin.callee if isinstance(origin, Risk) else ()
    return [callee.name for callee in callees if isinstance(callee, External)]


def is_called_from_any_thread(op: Op) -> bool:
    """A log handler runs in whichever thread logs."""
    for frame in op.place.frame.stack():
        if frame.function and frame.function.node.name == "emit":
            bases = (base for made in objects(frame.receiver) if made.cls for base in made.cls.foreign_bases)
            return any(base.startswith("logging.") for base in bases)
    return False


def has_asked_who_it_is(event: Event) -> bool:
    """Whether its actor has kept or tested the current thread or task, in a call that is still under way."""
    frames = set(event.place.frame.stack())
    earlier = [other for other in event.actor.events if other.seq < event.seq]
    calls = (call for call in earlier if isinstance(call, Risk) and call.is_used)
    return any(
        isinstance(callee, External) and callee.name.endswith(_IDENTITIES)
        for call in calls
        if call.place.frame in frames or call.place.frame.caller in frames
        for callee in call.callee
    )


def may_be_moved(event: Event, since: Event | None = None) -> bool:
    """Whether a call on the way has a decorator that was not read, which may run it later or elsewhere."""
    outer = set(since.place.frame.stack()) if since else set()
    functions = (
        frame.function for frame in event.place.frame.stack() if frame not in outer and frame.depth > 1
    )
    return any(
        f
        and not (f.decorated or f.is_bare)
        and not library.PLAIN_DECORATORS.issuperset(f.node.decorator_names)
        for f in functions
    )


def may_switch(model: Model, event: Event) -> bool:
    """Whether a greenlet can give way here."""
    if isinstance(event, Op):
        return (
            event.method in ("get", "put", "join", "wait", "acquire", "result") and patience(event) != "never"
        )
    summary = model.dangers.of(event)
    sleeps = any(isinstance(call, Risk) and call.is_sleep for call in (event, summary.cause))
    return sleeps or summary.danger >= Danger.SUPPLIED
