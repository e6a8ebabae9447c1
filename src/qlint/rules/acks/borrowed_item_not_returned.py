from __future__ import annotations

from collections.abc import Iterator

from qlint import library
from qlint.model.doubts import nobody_else
from qlint.model.events import Event, Op
from qlint.model.model import Model
from qlint.model.paths import Failure
from qlint.rules import Hazard, rule
from qlint.rules._steps import Step, named, raises, way_in
from qlint.waits import loans

_CURE = "give it back in a `finally:` that begins right after it is taken"
_CURE_IN_WORKER = "give it back in a `finally:` round all of the worker's work"


@rule("QL208", "borrowed-item-not-returned")
def check(model: Model) -> Iterator[Hazard]:
    """What is lent and never given back is missing for everyone who comes later."""
    for loan, failure, doubts, branch in loans.leaks(model):
        taking, queue = loan.taking, loan.queue
        cause, step = _cause(taking, failure, branch)
        given_back = (loan.own_returns or loan.returns)[0]
        is_workers = branch or (failure and failure.event.actor is not taking.actor)
        yield Hazard(
            taking,
            f"{cause} giving this back to {queue or named(loan.lender, 'its lender')}, "
            "and later callers then wait in vain",
            _CURE_IN_WORKER if is_workers else _CURE if queue else f"{_CURE}, or use `with`",
            [
                (failure.site if failure else branch, "it is lost from here"),
                (given_back, "it is given back here"),
                (way_in(taking), "it is borrowed through this call"),
            ],
            doubts=doubts,
            absences=[nobody_else(queue, "put")] if queue else [],
            trace=[(taking, "{who} takes it"), step, (taking, "a later caller finds none left")],
            for_fix=None if branch else (model, loan, failure),
            queue=queue,
        )


def _cause(taking: Op, failure: Failure | None, branch: Event | None) -> tuple[str, Step]:
    if branch:
        return "the consumer can skip", (branch, "{who} follows this branch, and does not give it back")
    if not failure:
        return "a `return` can skip", (taking, "{who} returns without giving it back")
    if failure.exception is library.CANCELLED:
        return "cancellation skips", (failure.site, "{who} is cancelled here, and does not give it back")
    return "an exception skips", raises(failure, "{who} does not give it back")
