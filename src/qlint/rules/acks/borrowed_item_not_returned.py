from __future__ import annotations

from collections.abc import Iterator

from qlint import library
from qlint.model.doubts import nobody_else
from qlint.model.model import Model
from qlint.rules import Hazard, rule
from qlint.rules._steps import named, raises, way_in
from qlint.waits import loans


@rule("QL208", "borrowed-item-not-returned")
def check(model: Model) -> Iterator[Hazard]:
    """What is lent and never given back is missing for everyone who comes later."""
    for loan, failure, doubts in loans.leaks(model):
        lender = str(loan.queue) if loan.queue else named(loan.lender, "the lock")
        if not failure:
            cause, step = "a `return` can skip", (loan.taking, "{who} returns without giving it back")
        elif failure.exception is library.CANCELLED:
            cause, step = (
                "cancellation skips",
                (failure.site, "{who} is cancelled here, and does not give it back"),
            )
        else:
            cause, step = "an exception skips", raises(failure, "{who} does not give it back")
        given_back = next((op for op in loan.returns if op.actor is loan.taking.actor), loan.returns[0])
        yield Hazard(
            loan.taking,
            f"{cause} giving this back to {lender}, and later callers then wait in vain",
            "give it back in a `finally:` that begins right after it is taken"
            + ("" if loan.queue else ", or use `with`"),
            [
                (failure.site if failure else None, "it is lost from here"),
                (given_back, "it is given back here"),
                (way_in(loan.taking), "it is borrowed through this call"),
            ],
            doubts=doubts,
            absences=[nobody_else(loan.queue, "put")] if loan.queue else [],
            trace=[(loan.taking, "{who} takes it"), step, (loan.taking, "a later caller finds none left")],
            queue=loan.queue,
        )
