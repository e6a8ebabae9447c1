"""QL204: catches the error, logs it and goes on. Never safe: `join()` then passes over failed items."""

from __future__ import annotations

import libcst as cst

from qlint.findings import Repair
from qlint.fixes import NoFixError, flow, require
from qlint.fixes.catching import carrying_on
from qlint.fixes.draft import Draft
from qlint.model.events import Event, Op
from qlint.model.paths import Failure
from qlint.model.queues import Queue


def fix(site: Event, evidence: tuple[Queue, Op, Failure]) -> Repair:
    queue, get, failure = evidence
    for ack in queue.calls_by(get.actor, "task_done"):
        if not ack.place.is_cleanup or ack.module is not site.module or ack.seq < failure.event.seq:
            continue
        draft = Draft(ack.module)
        cleanup = next((a for a in draft.ancestors(draft.call(ack)) if isinstance(a, cst.Finally)), None)
        attempt = draft.parent(cleanup) if cleanup else None
        frame = ack.place.frame
        if isinstance(attempt, cst.Try) and flow.offset_in(frame, failure.event) in draft.span(attempt.body):
            # A get that keeps failing would make the loop spin.
            require(flow.offset_in(frame, get) not in draft.span(attempt))
            work = flow.events_in(draft.span(attempt.body), ack)
            draft.replace(attempt, carrying_on(draft, queue, attempt, attempt, work))
            return draft.repair("log the error and go on", is_safe=False)
    raise NoFixError
