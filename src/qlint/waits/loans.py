"""Locks, semaphores and pooled items that are taken, and on some path never given back."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from qlint import library
from qlint.facts import branches, checks, growth, items, stopping, workers
from qlint.model.conditions import MARKERS, VALUE, Known
from qlint.model.doubts import Doubt, Doubts, doubt
from qlint.model.events import CREDIBLE, End, Event, Op, Risk, Yield
from qlint.model.graph import guards
from qlint.model.model import Model
from qlint.model.order import share_a_loop
from qlint.model.paths import Failure, Step, Throws, follow, follow_lazily
from qlint.model.queues import Queue, actors_of, patience
from qlint.model.resolve import contents
from qlint.model.values import NONE, TRUE, Atom, Function, Partial, is_const, objects
from qlint.waits import delegation, leaving, table

_UNNAMED = library.lineage("Exception")
_EXPECTED = library.SIGNALS - {library.CANCELLED[0]}


class Loan(NamedTuple):
    taking: Op
    lender: Atom
    takings: list[Op]
    returns: list[Op]  # wherever it is given back
    queue: Queue | None = None

    @property
    def granted(self) -> Known:
        """An `acquire()` that returns False has taken nothing, and neither has a helper that returns None."""
        ways = (op for op in self.takings if op.statement is self.taking.statement)
        if not self.queue:
            return {(op.result, VALUE): TRUE for op in ways}
        has_blanks = any(NONE[0] in items.sent(put) for put in self.queue.puts if put not in self.returns)
        return {} if has_blanks else items.supposing(self.queue, self.taking) | {MARKERS: frozenset(NONE)}

    @property
    def own_returns(self) -> list[Op]:
        return [op for op in self.returns if op.actor is self.taking.actor]

    @property
    def end(self) -> float:
        """When its taker takes it anew."""
        taking = self.taking
        later = (op.seq for op in self.takings if op.actor is taking.actor and op.seq > taking.seq)
        return min(later, default=math.inf)

    @property
    def last_chance(self) -> float:
        """The event after which its taker can neither give it back nor take it again."""
        actor = self.taking.actor
        later = [
            op for op in (*self.takings, *self.returns) if op.actor is actor and op.seq > self.taking.seq
        ]
        ends = [op.own_loops[0].end if op.own_loops else op.seq for op in (self.taking, *later)]
        return max(ends) + 1 if later else math.inf

    @property
    def is_guarded(self) -> bool:
        """Whether the code gives it back after some errors, which shows that it is meant to after all."""
        own = (op for op in self.own_returns if self.taking.seq < op.seq < self.end)
        if self.taking.place.is_in_handler_or_finally:
            return False
        return any(_follows_an_error(op) for op in own if not op.is_scoped)


def _follows_an_error(op: Op) -> bool:
    caught = op.place.caught
    return op.place.is_cleanup or bool(caught and not _EXPECTED.issuperset(caught))


class Leak(NamedTuple):
    loan: Loan
    failure: Failure | None  # None where a `return` skips the giving back
    doubts: Doubts
    branch: Event | None = None  # by which a consumer does, if it is that


def leaks(model: Model) -> Iterator[Leak]:
    loans = (*_of_locks(model), *(loan for queue in model.own_queues for loan in _of_pool(queue)))
    return filter(
        None,
        (_leak(model, loan) or _lost_by_worker(model, loan) or _kept_by_consumer(loan) for loan in loans),
    )


def _of_locks(model: Model) -> Iterator[Loan]:
    for op in model.ops:
        is_plain = op.method == "acquire" and not op.is_scoped and not op.is_detached
        for lock in table.lent_by(op) if is_plain else ():
            returns = table.calls_on(model, lock, "release")
            is_a_signal = lock.kind == "semaphore" and is_const(lock.arguments.get(0, "value"), 0)
            if returns and not is_a_signal:
                yield Loan(op, lock, table.calls_on(model, lock, "acquire"), returns)


def _of_pool(queue: Queue) -> Iterator[Loan]:
    """A pool is stocked by its maker, and from then on is given only what was taken from it."""
    maker = queue.made.actor if queue.made else None
    first_get = min((get.seq for get in queue.gets if get.actor is maker), default=math.inf)
    stock = {put.node: put for put in queue.puts if put.actor is maker and put.seq < first_get}
    returns = [put for put in queue.puts if put.node not in stock or growth.is_given_back(queue, put)]
    if not stock or not returns or queue.acks:
        return
    for get in queue.gets:
        is_lent = any(put.actor is get.actor and items.comes_from(put.item, get) for put in returns)
        is_passed_out = get.actor.kind == "caller" and items.comes_from(get.actor.returned, get)
        is_pool = is_lent or (is_passed_out and any(put.own_loops for put in stock.values()))
        if is_pool and _holds_up(get) and not checks.checks_of(queue, get):
            yield Loan(get, queue.atom, queue.gets, returns, queue)


def _holds_up(get: Op) -> bool:
    """A pool that makes another item when it is empty loses nothing by a leak."""
    if patience(get) in ("forever", "maybe"):
        return True
    ends = (step for error in get.failures for step in follow(get, _is_a_raise, raising=error))
    return all(step.is_death or _is_a_raise(step.event) for step in ends)


def _is_a_raise(event: Event) -> bool:
    return isinstance(event, Risk) and not event.next


def _leak(model: Model, loan: Loan) -> Leak | None:
    taking, is_settled = loan.taking, _settling(loan)

    def ends(event: Event) -> bool:
        return is_settled(event) or (event.node is taking.node and event in loan.takings)

    usual = [
        step
        for step in follow(taking, ends, loan.granted, end=loan.last_chance)
        if not step.failure and not step.thrown
    ]
    kept = [step for step in usual if not is_settled(step.event)]
    settled = [step.event.seq for step in usual if is_settled(step.event)]
    last = max([seq for seq in settled if seq < loan.end] or settled, default=math.inf)
    is_passed_out = taking.actor.is_outside and all(isinstance(step.event, End) for step in kept)
    if len(kept) == len(usual) and not is_passed_out:
        return None
    # Errors that come to one handler are lumped, so one that is dealt with can hide one that is not.
    for throws in (model.dangers.at_least(CREDIBLE), leaving.errors(model), leaving.cancellation):
        steps = follow(taking, ends, loan.granted, _while_held(throws, last), end=loan.last_chance)
        losses = _losses(loan, steps, is_settled, last)
        if failure := next((loss for loss in losses if not (kept and _only_resumes(loan, loss))), None):
            return Leak(
                loan, failure, doubt(Doubt.FAILURE) | doubt(Doubt.RECORD, unless=_is_plain(loan, failure))
            )
    if len(kept) < len(usual) and any(_is_forgotten(loan, step) for step in kept):
        is_on_record = any(test.place.is_cleanup for op in loan.own_returns for test in guards(op))
        is_optional = is_on_record or branches.is_under_an_if(taking)
        is_plain = loan.is_guarded and patience(taking) == "forever" and not is_optional
        return Leak(loan, None, doubt(Doubt.VALUE) | doubt(Doubt.RECORD, unless=is_plain))
    return None


def _lost_by_worker(model: Model, loan: Loan) -> Leak | None:
    """A slot is taken for each worker that is started, and the worker can die before it gives it back."""
    taking = loan.taking
    is_taken_again = taking.own_loops or taking.actor.is_outside
    for worker in actors_of(loan.returns) if is_taken_again and not loan.queue else ():
        start = worker.start
        is_run = worker.is_spawned or workers.is_called_once(worker)
        if not (start and is_run and start.actor is taking.actor and taking.seq < start.seq):
            continue
        if workers.is_watched(worker) or any(op.actor is worker for op in loan.takings):
            continue
        last = max(op.seq for op in loan.returns if op.actor is worker)
        ways = leaving.departures(
            worker.entry, loan.returns.__contains__, _while_held(leaving.errors(model), last)
        )
        if failure := next((failure for failure in ways.unmended if not failure.is_signal), None):
            return Leak(loan, failure, doubt(Doubt.FAILURE) | doubt(Doubt.RECORD))
    return None


def _kept_by_consumer(loan: Loan) -> Leak | None:
    """A slot is taken for each item that is put, and the consumer gives it back for some items only."""
    taking = loan.taking
    sent = (op for op in taking.actor.ops if op.seq > taking.seq and op.place.frame is taking.place.frame)
    put = next((op for op in sent if op.method == "put" and op.loops == taking.loops), None)
    if not put or loan.queue:
        return None
    for queue in put.queues:
        are_all_paid_for = all(other.node is put.node for other in stopping.data_puts(queue))
        for get in queue.gets if are_all_paid_for else ():
            is_its_duty = all(
                op.actor is get.actor and share_a_loop(op.own_loops, get.own_loops) for op in loan.returns
            )
            if is_its_duty and (branch := delegation.branch_past(queue, get, loan.returns)):
                return Leak(loan, None, doubt(Doubt.VALUE), branch)
    return None


def _only_resumes(loan: Loan, failure: Failure) -> bool:
    """Whether a callee deals with the error, so that the taker goes its usual way."""
    callers = set(loan.taking.place.frame.stack())
    ends = follow_lazily(failure.event, lambda event: event.place.frame in callers, raising=failure.exception)
    return not any(isinstance(end.event, End) or end.event.place.caught for end in ends)


def _is_plain(loan: Loan, failure: Failure) -> bool:
    """Not where a test on the way may be asking whether anything was lent."""
    taking = loan.taking
    is_only_tried = not loan.queue and patience(taking) == "never"
    is_optional = branches.is_under_an_if(taking)
    is_decided = not failure.is_signal and any(test.seq > taking.seq for test in guards(failure.event))
    is_beyond_callers = _is_in_entry(taking, failure) or isinstance(failure.event, Yield)
    is_meant = loan.is_guarded or is_beyond_callers or _is_at_a_pause(loan, failure)
    return is_meant and not (is_decided and (is_only_tried or is_optional))


def _is_at_a_pause(loan: Loan, failure: Failure) -> bool:
    """A request that is left at an `await`, by an error or by cancellation, leaves the others running."""
    taking = loan.taking
    is_paused = failure.event.suspends or failure.event.place.is_offloaded
    # A lock that its taker never releases serves as a signal.
    is_lent = not objects((loan.lender,), "lock", "condition") or bool(loan.own_returns)
    return taking.is_awaited and taking.actor.is_outside and is_paused and is_lent


def _is_in_entry(taking: Op, failure: Failure) -> bool:
    """Python does not call `__exit__` after an error in `__enter__`, so no caller can give it back."""
    frame = taking.place.frame
    is_entry = frame.function is not None and frame.function.node.name in ("__enter__", "__aenter__")
    return is_entry and frame in failure.event.place.frame.stack()


def _while_held(throws: Throws, last: float) -> Throws:
    """What follows the last giving back is another matter, and so is a second error while cleaning up."""

    def held(event: Event) -> Iterator[Failure]:
        if event.seq < last and not event.place.is_in_handler_or_finally:
            yield from throws(event)

    return held


def _losses(
    loan: Loan, steps: list[Step], is_settled: Callable[[Event], bool], last: float
) -> Iterator[Failure]:
    """The errors that skip the giving back, worst first."""
    # A release may depend on a test that the path cannot decide. A handler names the errors that can come.
    given_back = (step.failure for step in steps if step.failure and is_settled(step.event))
    mended = {
        f
        for f in given_back
        if not loan.queue or (f.exception is library.ANY_ERROR and _is_handled(f, steps))
    }
    lost = (
        failure
        for step in steps
        if (failure := step.failure) and failure not in mended and not is_settled(step.event)
        if loan.taking.seq < failure.event.seq < last and _is_credible(failure) and _is_missed(loan, step)
    )
    worst_first = sorted(dict.fromkeys(lost), key=lambda failure: -failure.danger)
    unprovided = (failure for failure in worst_first if not _is_provided_for(failure, is_settled))
    return (failure for failure in unprovided if not _is_mended_alone(loan, failure, is_settled))


def _is_mended_alone(loan: Loan, failure: Failure, is_settled: Callable[[Event], bool]) -> bool:
    """Where it was caught, a shared walk may have lumped it with another error."""
    if loan.queue or not failure.event.place.is_guarded or failure.exception is not library.ANY_ERROR:
        return False
    taking = loan.taking
    # If unread code has entered a `with`, it calls `__exit__` once `__enter__` has returned.
    is_handed_over = taking.place.frame.depth == 1 and _is_in_entry(taking, failure)
    steps = follow_lazily(
        failure.event, lambda e: is_settled(e) or e in loan.takings, raising=failure.exception
    )
    ends = (step.event for step in steps)
    return any(is_settled(end) or (is_handed_over and end is taking.actor.exit) for end in ends)


def _is_provided_for(failure: Failure, is_settled: Callable[[Event], bool]) -> bool:
    """Whether it comes back after an error that no handler names. A named one may mean none was lent."""
    steps = (
        follow(failure.event, is_settled, raising=_UNNAMED) if failure.exception is library.ANY_ERROR else []
    )
    return bool(steps) and all(is_settled(step.event) for step in steps)


def _is_handled(failure: Failure, steps: list[Step]) -> bool:
    return any(step.failure is failure and step.event.place.caught for step in steps)


def _is_credible(failure: Failure) -> bool:
    """A worker is cancelled when all is over. A request is cancelled while others go on."""
    event, actor = failure.event, failure.event.actor
    if failure.exception is not library.CANCELLED:
        return not failure.is_signal
    if isinstance(event, Op) and event.method == "acquire" and objects(event.targets, "lock"):
        return False  # such a lock is seldom held across a pause, so asking for it is none
    is_request = not any(loop.is_endless or not loop.is_for for loop in event.own_loops)
    return event.place.has_deadline or actor.is_outside or (is_request and workers.is_cancelled(actor))


def _settling(loan: Loan) -> Callable[[Event], bool]:
    """Tells the events that give it back, or hand that duty to someone who does."""
    actor, method = loan.taking.actor, loan.returns[0].method
    heirs = {heir for release in loan.returns for heir in release.actor.ancestry() if heir is not actor}
    settled = {*loan.returns, *(heir.start for heir in heirs), *_matching_loops(loan)}
    starts = {
        heir.start.node for heir in heirs if heir.start and (heir.is_spawned or workers.is_called_once(heir))
    }
    # A function that is called to give it back knows when that is needless.
    takers = {frame for op in loan.takings for frame in op.place.frame.stack()}
    returners = {op.place.frame for op in loan.returns} - takers
    is_shared_duty = any(release.actor in heirs and release.actor.is_spawned for release in loan.returns)

    def is_settled(event: Event) -> bool:
        is_start = type(event) is Event and event.node in starts
        if is_start or event in settled or not returners.isdisjoint(event.place.frame.stack()):
            return True
        if isinstance(event, Op):
            is_unresolved = event.method == method and not objects(event.targets)
            return is_unresolved or (is_shared_duty and event.method in ("put", "submit"))
        return isinstance(event, Risk) and _may_give_back(event, loan)

    return is_settled


def _matching_loops(loan: Loan) -> Iterator[Event]:
    """Where one `for` takes several, another that gives them back is believed to go round as often."""
    taking = loan.taking
    for op in loan.returns if taking.own_loops and taking.own_loops[-1].is_for else ():
        loop = op.own_loops[-1] if op.own_loops and op.actor is taking.actor else None
        if loop and loop.is_for and loop.head.seq > taking.own_loops[-1].end:
            yield loop.head


def _may_give_back(call: Risk, loan: Loan) -> bool:
    """Unread code is given the lender, or the project's own is called to clean up."""
    passed = call.arguments.atoms()
    if any(loan.lender in (atom, getattr(atom, "parent", None)) for atom in passed):
        return True
    is_tidying = call.place.is_in_handler_or_finally
    if not is_tidying or not any(isinstance(callee, Function | Partial) for callee in call.callee):
        return False
    return not loan.queue or items.comes_from(tuple(contents(passed, 1)), loan.taking)


def _is_missed(loan: Loan, step: Step) -> bool:
    """Whether anyone is left to want it. A death mostly ends the program, or the call that made it."""
    actor = loan.taking.actor
    made = getattr(loan.lender, "made", None)
    home = getattr(loan.lender, "home", None)  # one that is made on first use is as old as its keeper
    is_shared = (home or loan.lender).born < actor.entry.seq or (made and made.actor.kind == "main")
    if not isinstance(step.event, End) or (actor.is_outside and is_shared):
        return True
    is_own = made and made.actor is actor and not home
    if step.is_death and (actor.kind == "main" or (actor.is_outside and is_own)):
        return False
    return workers.is_crowd(actor, loan.lender) or any(
        op.actor is not actor or (op.seq > loan.taking.seq and not step.is_death) for op in loan.takings
    )


def _is_forgotten(loan: Loan, step: Step) -> bool:
    """A function that leaves it taken on purpose has a counterpart, and each round of a loop calls both."""
    under_way = {frame.function for frame in loan.taking.place.frame.stack()}
    takers = under_way.union(op.place.frame.function for op in loan.takings)
    is_own_duty = all(op.is_scoped or op.place.frame.function in takers for op in loan.returns)
    loops = loan.taking.own_loops
    if loops and any(
        op.own_loops[-1:] not in ((), loops[-1:]) or op.arguments.atoms() for op in loan.own_returns
    ):
        return False  # one loop takes several, and another loop or one `release(n)` gives them back
    is_taken_again = step.event is loan.taking and any(op.own_loops == loops for op in loan.returns)
    is_taken_again &= not any(op.actor.is_spawned for op in loan.returns if op.actor is not loan.taking.actor)
    return not loan.queue and (is_own_duty or is_taken_again) and _is_missed(loan, step)
