"""The steps that many traces share."""

from __future__ import annotations

from qlint.model.events import Danger, Event, Op
from qlint.model.paths import Failure
from qlint.syntax.nodes import Call

Step = tuple[Event | None, str]


def takes(get: Op) -> Step:
    return get, "{who} takes an item"


def raises(failure: Failure, and_then: str) -> Step:
    site, cause = failure.site, failure.cause or failure.event
    what = _called(site)
    if cause.node is not site.node and cause.module is site.module and failure.danger >= Danger.RAISE:
        what = f"{what} (at line {cause.span.line})"
    return site, f"{what} raises, and {and_then}"


def waits(op: Op | None) -> Step:
    call = f"in `{op.method}()`" if op and isinstance(op.node, Call) else "here"
    return op, f"{{who}} waits {call} for ever"


def _called(event: Event) -> str:
    if isinstance(event.node, Call):
        return f"`{event.module.quote(event.node.callee)}()`"
    return f"`{event.text}`"
