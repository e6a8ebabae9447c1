"""Locks, semaphores and pooled items that are taken, and on some path never given back."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from qlint import library
from qlint.facts import items, workers
from qlint.model.conditions import VALUE, Known
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import End, Event, Op, Risk
from qlint.model.model import Model
from qlint.model.paths import Failure, Step, Throws, follow
from qlint.model.queues import Queue, patience
from qlint.model.resolve import contents
from qlint.model.values import TRUE, Atom, Function, Partial, is_const, objects
from qlint.waits import leaving, table


class Loan(NamedTuple):
    taking: Op
    lender: Atom
    returns: list[Op]  # wherever it is given back
    takings: list[Op]
    supposed: Known
    queue: Queue | None = None


class Leak(NamedTuple):
    loan: Loan
    failure: Failure | None  # None where a `return` skips the giving back
    doubts: Doubts


def leaks(model: Model) -> Iterator[Leak]:
    for loan in (*_of_locks(model), *_of_pools(model)):
        if leak := _leak(model, loan):
            yield leak


def _of_locks(model: Model) -> Iterator[Loan]:
    for op in model.ops:
        for lock in table.lent_by(op) if op.method == "acquire" and not op.is_scoped else ():
            returns = table.calls_on(model, lock, "release")
            starts_empty = lock.kind == "semaphore" and is_const(lock.arguments.get(0, "value"), 0)
            if returns and not starts_empty and not op.is_detached:
                yield Loan(
                    op, lock, returns, table.calls_on(model, lock, "acquire"), {(op.result, VALUE): TRUE}
                )


def _of_pools(model: Model) -> Iterator[Loan]:
    for queue in model.own_queues:
        maker = queue.made.actor if queue.made else None
        stock = [put for put in queue.puts if put.actor is maker and not _gives_back(queue, put)]
        stock += (
            put for put in queue.puts if put not in stock and any(put.node is first.node for first in stock)
        )
        returns = [put for put in queue.puts if put not in stock]
        if not stock or not returns or queue.acks or not any(_holds_up(get) for get in queue.gets):
            continue
        for get in queue.gets:
            is_lent = any(put.actor is get.actor and items.comes_from(put.item, get) for put in returns)
            if is_lent or (_is_passed_out(get) and any(put.own_loops for put in stock)):
                yield Loan(get, queue.atom, returns, queue.gets, {}, queue)


def _gives_back(queue: Queue, put: Op) -> bool:
    return any(get.seq < put.seq for get in queue.calls_by(put.actor, "get"))


def _is_passed_out(get: Op) -> bool:
    return get.actor.kind == "caller" and not get.own_loops and items.comes_from(get.actor.returned, get)


def _holds_up(get: Op) -> bool:
    """A pool that makes another item when it is empty loses nothing by a leak."""
    if patience(get) in ("forever", "maybe"):
        return True
    ends = (step for error in get.failures for step in follow(get, _is_a_raise, raising=error))
    return all(step.is_death or _is_a_raise(step.event) for step in ends)


def _is_a_raise(event: Event) -> bool:
    return isinstance(event, Risk) and not event.next


def _leak(model: Model, loan: Loan) -> Leak | None:
    taking = loan.taking
    is_settled = _settling(model, loan)

    def ends(event: Event) -> bool:
        return event is taking or is_settled(event)

    def ends_after_failure(event: Event) -> bool:
        return ends(event) or (event.node is taking.node and event in loan.takings)

    usual = [step for step in follow(taking, ends, loan.supposed) if not step.failure and not step.thrown]
    given_back = [step.event for step in usual if is_settled(step.event)]
    last = max((event.seq for event in given_back), default=0)
    if not given_back and (not taking.actor.is_outside or any(step.event is taking for step in usual)):
        return None
    for throws in (leaving.errors(model), leaving.cancellation):
        steps = follow(taking, ends_after_failure, loan.supposed, _while_held(throws, taking, last))
        is_guarded = any(step.failure and is_settled(step.event) for step in steps)
        lost = [s for s in steps if s.failure and not is_settled(s.event) and _is_missed(loan, s)]
        mended = {s.failure for s in steps if is_settled(s.event)} if not loan.queue else set()
        failures = (
            s.failure for s in lost if s.failure and s.failure not in mended and _is_credible(s.failure, last)
        )
        if failure := max(failures, key=lambda failure: failure.danger, default=None):
            is_meant = given_back or is_guarded or loan.queue
            return Leak(loan, failure, doubt(Doubt.FAILURE) | doubt(Doubt.RECORD, unless=is_meant))
    if given_back and any(_is_forgotten(loan, step) for step in usual if not is_settled(step.event)):
        return Leak(loan, None, doubt(Doubt.VALUE) | doubt(Doubt.RECORD))
    return None


def _while_held(throws: Throws, taking: Op, last: int) -> Throws:
    """A wait that fails has taken nothing, and what follows the last giving back is somebody else's."""

    def held(event: Event) -> Iterator[Failure]:
        if event is not taking and not (event.place.caught or event.place.is_cleanup):
            yield from throws(event) if not last or event.seq < last else ()

    return held


def _is_credible(failure: Failure, last: int) -> bool:
    event, actor = failure.event, failure.event.actor
    if failure.exception is library.CANCELLED:
        return (
            event.place.has_deadline
            or actor.is_outside
            or workers.is_cancelled(actor)
            or workers.is_out_of_hand(actor)
        )
    return failure.exception[0] not in library.SIGNALS and (not last or event.seq < last)


def _settling(model: Model, loan: Loan) -> Callable[[Event], bool]:
    """Tells the events that give it back, or hand that duty to someone who does."""
    actor = loan.taking.actor
    heirs = {heir for release in loan.returns for heir in release.actor.ancestry()}
    handovers = {
        heir.start for heir in heirs if heir.start and heir.start.actor is actor and heir is not actor
    }
    is_shared_duty = any(release.actor is not actor and release.actor.is_spawned for release in loan.returns)
    returns, method = set(loan.returns), loan.returns[0].method

    def is_settled(event: Event) -> bool:
        if event in returns or event in handovers:
            return True
        if isinstance(event, Op):
            is_unresolved = event.method == method and not objects(event.targets)
            return is_unresolved or (is_shared_duty and event.method in ("put", "submit"))
        return isinstance(event, Risk) and _may_give_back(event, loan)

    return is_settled


def _may_give_back(call: Risk, loan: Loan) -> bool:
    """Unread code is given the lender, or the project's own is called to clean up."""
    passed = contents(call.arguments.atoms(), 1) if call.callee else ()
    if any(loan.lender in (atom, getattr(atom, "parent", None)) for atom in call.arguments.atoms()):
        return True
    is_tidying = call.place.caught or call.place.is_cleanup
    is_own = any(isinstance(callee, Function | Partial) for callee in call.callee)
    takes_item = loan.queue is not None and items.comes_from(tuple(passed), loan.taking)
    return bool(is_tidying) and is_own and (takes_item or not loan.queue)


def _is_missed(loan: Loan, step: Step) -> bool:
    """Whether anyone is left to want it. The death of the main thread mostly ends the program."""
    actor = loan.taking.actor
    if not isinstance(step.event, End) or (actor.is_outside and loan.lender.born < actor.entry.seq):
        return True
    if actor.kind == "main" and step.is_death:
        return False
    later = (op for op in loan.takings if op.actor is not actor or op.seq > loan.taking.seq)
    return workers.is_crowd(actor, loan.lender) or any(
        op.actor is not actor or not step.is_death for op in later
    )


def _is_forgotten(loan: Loan, step: Step) -> bool:
    """A function that leaves it taken on purpose has a counterpart that gives it back."""
    frames = set(loan.taking.place.frame.stack())
    is_own_duty = all(
        release.is_scoped or release.place.frame.function in {frame.function for frame in frames}
        for release in loan.returns
    )
    return not loan.queue and is_own_duty and _is_missed(loan, step)
