"""Joining what paths know where they meet."""

from qlint.model.states import MAX_STATES, ROUTES, admit
from qlint.model.values import Atom

DEBUG, READY = (Atom(), bool), (Atom(), bool)


def admitted(*arrivals, earlier=None):
    return [known for known, _ in admit([(known, None) for known in arrivals], earlier or [])]


def test_a_path_that_knows_more_adds_nothing():
    assert admitted({DEBUG: True, READY: True}, {READY: True}) == [{READY: True}]
    assert admitted({DEBUG: True}, earlier=[{}]) == []


def test_both_outcomes_of_one_test_are_joined():
    assert admitted({DEBUG: True, READY: True}, {DEBUG: False, READY: True}) == [{READY: True}]


def test_outcomes_that_go_together_stay_apart():
    tied = [{DEBUG: True, READY: True}, {DEBUG: False, READY: False}]
    assert admitted(*tied) == tied


def test_too_many_keep_what_they_have_in_common_and_their_way_back():
    counter, route = (Atom(), "value"), (ROUTES, "block")
    many = [{READY: True, counter: (n,), route: (n % 2, None)} for n in range(MAX_STATES + 1)]
    assert admitted(*many) == [{READY: True, route: (0, None)}, {READY: True, route: (1, None)}]
