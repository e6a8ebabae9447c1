from __future__ import annotations

from collections.abc import Iterator, Sequence

from qlint.model.events import Op
from qlint.model.model import Model
from qlint.model.values import Obj
from qlint.rules import Hazard, rule
from qlint.rules._steps import named
from qlint.waits import lock_order
from qlint.waits.lock_cycles import Nesting


@rule("QL606", "lock-order-cycle")
def check(model: Model) -> Iterator[Hazard]:
    """Each holds the lock that the next one wants."""
    for cycle in lock_order.cycles(model):
        first, *others = parties = cycle.parties
        name = _names(parties)
        rest = "in the opposite order" if len(others) == 1 else f"in a circle of {len(parties)} locks"
        held, wanted = name[first.held], name[first.wanted]
        yield Hazard(
            first.inner,
            f"this takes {wanted} while holding {held}, and other code takes them {rest}",
            "take them in the same order everywhere, or use one lock",
            [
                (first.outer, f"{held} is taken here"),
                *(
                    place
                    for other in others
                    for place in (
                        (other.outer, f"the other takes {name[other.held]} here"),
                        (other.inner, f"and then {name[other.wanted]} here"),
                    )
                ),
            ],
            doubts=cycle.doubts,
            trace=[
                *((party.outer, f"{_who(party, first)} takes {name[party.held]}") for party in parties),
                *(
                    (party.inner, f"{_who(party, first)} waits for {name[party.wanted]} for ever")
                    for party in parties
                ),
            ],
            bug=sorted((lock.made for lock in name), key=lambda made: made.span),
        )


def _names(parties: Sequence[Nesting]) -> dict[Obj, str]:
    first = parties[0]
    name = {
        party.held: named(party.held, "one lock" if party is first else "another lock") for party in parties
    }
    if len(set(name.values())) == len(name):
        return name
    # One attribute of several objects, which only the first party's own words tell apart.
    return name | {first.held: _as_written(first.outer), first.wanted: _as_written(first.inner)}


def _who(party: Nesting, first: Nesting) -> str:
    return "{another}" if party is not first and party.outer.node is first.outer.node else "{who}"


def _as_written(acquire: Op) -> str:
    return f"`{(acquire.callee_text or acquire.text).removesuffix('.acquire')}`"
