from __future__ import annotations

from collections.abc import Iterator

from qlint.model.model import Model
from qlint.rules import Hazard, rule
from qlint.rules._steps import named
from qlint.waits import lock_cycles


@rule("QL606", "lock-order-cycle")
def check(model: Model) -> Iterator[Hazard]:
    """Each holds the lock that the other wants."""
    for inversion in lock_cycles.inversions(model):
        first, second = inversion
        held, wanted = named(first.held, "one lock"), named(first.wanted, "another lock")
        yield Hazard(
            first.inner,
            f"this takes {wanted} while holding {held}, and other code takes them in the opposite order",
            "take the two in the same order everywhere, or use one lock",
            [
                (first.outer, f"{held} is taken here"),
                (second.outer, f"the other takes {wanted} here"),
                (second.inner, f"and then {held} here"),
            ],
            doubts=inversion.doubts,
            trace=[
                (first.outer, f"{{who}} takes {held}"),
                (second.outer, f"{{who}} takes {wanted}"),
                (first.inner, f"{{who}} waits for {wanted} for ever"),
                (second.inner, f"{{who}} waits for {held} for ever"),
            ],
            bug=sorted((first.held.made, first.wanted.made), key=lambda made: made.span),
        )
