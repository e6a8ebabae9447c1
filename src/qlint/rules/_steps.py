"""The steps that many traces share."""

from __future__ import annotations

from qlint.model.events import Danger, Event, Op, Yield
from qlint.model.paths import Failure

Step = tuple[Event | None, str]


def takes(get: Op) -> Step:
    return get, "{who} takes an item"


def raises(failure: Failure, and_then: str) -> Step:
    site, cause = failure.site, failure.cause or failure.event
    what = "the `with` block" if isinstance(site, Yield) else _called(site)
    if cause.node is not site.node and cause.module is site.module and failure.danger >= Danger.RAISE:
        what = f"{what} (at line {cause.span.line})"
    return site, f"{what} raises, and {and_then}"


def waits(op: Op | None) -> Step:
    call = f"in `{op.method}()`" if op and op.callee_text else "here"
    return op, f"{{who}} waits {call} for ever"


def _called(event: Event) -> str:
    return f"`{event.callee_text}()`" if event.callee_text else f"`{event.text}`"
