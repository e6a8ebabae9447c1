"""Keeps few the ways of arriving at one event, by joining what the paths know."""

from __future__ import annotations

from typing import TypeVar

from qlint.model.conditions import Known
from qlint.model.values import Atom

T = TypeVar("T")
ROUTES = Atom()  # the subject of what a path must never forget: the way that it has to go back
MAX_STATES = 8  # those that are told apart; more are merged


def admit(arrivals: list[tuple[Known, T]], earlier: list[Known]) -> list[tuple[Known, T]]:
    """The arrivals that can go somewhere new, which are then added to `earlier`."""
    if len(arrivals) > 1:
        arrivals = _without_opposites(_uncovered(arrivals, []))
    if earlier:
        arrivals = _uncovered(arrivals, earlier)
    if len(earlier) + len(arrivals) > MAX_STATES and arrivals:
        common = _in_common([*earlier, *(known for known, _ in arrivals)])
        arrivals = _uncovered([(common | _routes(known), path) for known, path in arrivals], earlier)
    earlier += [known for known, _ in arrivals]
    return arrivals


def _uncovered(arrivals: list[tuple[Known, T]], earlier: list[Known]) -> list[tuple[Known, T]]:
    kept, states = [], earlier.copy()
    for arrival in sorted(arrivals, key=lambda arrival: len(arrival[0])):
        if not _is_covered(arrival[0], states):
            kept.append(arrival)
            states.append(arrival[0])
    return kept


def _is_covered(known: Known, states: list[Known]) -> bool:
    """A path that knows less goes everywhere that this one can."""
    facts = known.items()
    for other in reversed(states):  # the later ones tend to know less
        if other is known:
            return True
        if other.items() <= facts:
            for key in known:
                if key[0] is ROUTES and key not in other:
                    break
            else:
                return True
    return False


def _without_opposites(arrivals: list[tuple[Known, T]]) -> list[tuple[Known, T]]:
    """Two paths that differ only in the outcome of one test are as good as one that does not know it."""
    kept: list[tuple[Known, T]] = []
    for known, path in arrivals:
        for index, (other, first) in enumerate(kept):
            if len(other) == len(known) and len(differences := known.items() - other.items()) == 1:
                [(key, outcome)] = differences
                if type(outcome) is bool and other.get(key) is (not outcome):
                    kept[index] = ({k: value for k, value in known.items() if k != key}, first)
                    break
        else:
            kept.append((known, path))
    return kept if len(kept) == len(arrivals) else _without_opposites(_uncovered(kept, []))


def _in_common(states: list[Known]) -> Known:
    first, *others = sorted(states, key=len)
    facts = [fact for fact in first.items() if fact[0][0] is not ROUTES]
    for other in others:
        facts = [fact for fact in facts if fact in other.items()]
    return dict(facts)


def _routes(known: Known) -> Known:
    return {key: value for key, value in known.items() if key[0] is ROUTES}
