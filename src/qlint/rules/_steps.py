"""The steps that many traces share."""

from __future__ import annotations

from qlint.facts import signatures
from qlint.model.events import Danger, Event, Op, Yield
from qlint.model.paths import Failure
from qlint.model.queues import Queue
from qlint.model.values import Atom, Holder

Step = tuple[Event | None, str]


class Raising(str):
    """The words of a step at which an exception sets the rest off."""


def takes(get: Op) -> Step:
    return get, "{who} takes an item"


def raises(failure: Failure, and_then: str) -> Step:
    site, cause = failure.site, failure.cause or failure.event
    what = "the `with` block" if isinstance(site, Yield) else _called(site)
    if cause.node is not site.node and cause.module is site.module and failure.danger >= Danger.RAISE:
        what = f"{what} (at line {cause.span.line})"
    return site, Raising(f"{what} raises, and {and_then}")


def waits(op: Op | None) -> Step:
    call = f"in `{op.method}()`" if op and op.callee_text else "here"
    return op, f"{{who}} waits {call} for ever"


def _called(event: Event) -> str:
    return f"`{event.callee_text}()`" if event.callee_text else f"`{event.text}`"


def named(thing: Atom, otherwise: str) -> str:
    name = thing.name if isinstance(thing, Holder) else ""
    return f"`{name}`" if name else otherwise


def way_in(event: Event) -> Event | None:
    """The call in the actor's own function that leads to `event`, if that is in a helper."""
    calls = [frame.call for frame in event.place.frame.stack() if frame.call]
    own = calls if event.actor.kind == "main" else calls[:-1]
    return own[-1] if own else None


def or_shutdown(queue: Queue) -> str:
    """A cure for the end of a piece of advice, where it works."""
    return ", or call `shutdown()` on the queue" * signatures.has_shutdown(queue)
