"""One caller does the work for all who ask at the same time, and can be gone before it has answered them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from qlint.facts import workers
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import CREDIBLE, Event, Op
from qlint.model.graph import events_between
from qlint.model.model import Model
from qlint.model.paths import Failure, Throws, may_come_to, reaches
from qlint.model.values import Obj, objects
from qlint.waits import answers, leaving, table
from qlint.waits.table import Kind, Wait


class Desertion(NamedTuple):
    wait: Op
    slot: Obj
    answer: Event
    failure: Failure

    @property
    def doubts(self) -> Doubts:
        """An event mostly belongs to one request, whose callers all fail together."""
        return doubt(Doubt.FAILURE) | doubt(Doubt.RECORD, unless=self.slot.kind == "future")


def desertions(model: Model) -> Iterator[Desertion]:
    for wait in table.of_kind(model, Kind.ANSWER):
        slot = wait.on
        if isinstance(slot, Obj) and _is_shared_by_callers(wait, slot):
            answer = next((op for op in wait.releases if not op.place.caught), wait.releases[0])
            failure = _skipping(wait, slot, answer, model.dangers.at_least(CREDIBLE))
            if not failure and (answer.actor.kind == "caller" or workers.is_cancelled(answer.actor)):
                failure = _skipping(wait, slot, answer, leaving.cancellation)
            if failure:
                yield Desertion(wait.op, slot, answer, failure)


def _is_shared_by_callers(wait: Wait, slot: Obj) -> bool:
    """Whether one call makes it and answers, and another call of the same code finds it and waits."""
    caller = wait.op.actor
    is_published = (slot.is_listed or slot.home) and not slot.escaped
    if not is_published or slot.made.actor is not caller or wait.releasers != [caller]:
        return False
    is_one_of_many = caller.kind == "caller" or caller.called_on == "requests" or bool(caller.loops)
    if not is_one_of_many or any(reaches(answer, wait.op) for answer in wait.releases):
        return False
    keeper = slot.home.root if slot.home else None
    is_kept_to_itself = isinstance(keeper, Obj) and keeper.made.actor is caller
    return not is_kept_to_itself and not (slot in wait.op.receiver and slot.born < wait.op.seq)


def _skipping(wait: Wait, slot: Obj, answer: Event, throws: Throws) -> Failure | None:
    def may_answer(event: Event) -> bool:
        if not isinstance(event, Op):
            return answers.may_tidy_up(event)
        is_unresolved = event.method in answers.WAKING and not objects(event.targets)
        return event in wait.releases or event is wait.op or is_unresolved

    def is_uncovered(failure: Failure) -> bool:
        """A `finally` that answers under some test is trusted to know when that is needed."""
        at = failure.event
        is_covered = may_come_to(at.place.on_error, last_words.__contains__, lambda e: e is slot.made)
        return at.seq < answer.seq and not at.place.caught and not is_covered

    last_words = {op for op in wait.releases if op.place.is_cleanup and op.place.frame is answer.place.frame}
    since = events_between(answer.actor, slot.born, answer.seq)
    failures = leaving.departures(since[0], may_answer, throws).unmended if since else []
    return next(filter(is_uncovered, failures), None)
