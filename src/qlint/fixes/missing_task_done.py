"""QL202: acknowledges the item on the branches that skip it, or after the work where nothing does."""

from __future__ import annotations

from collections.abc import Callable

import libcst as cst

from qlint.facts import acks, items, stopping, unacknowledged
from qlint.findings import Repair
from qlint.fixes import flow, require, shapes
from qlint.fixes.draft import Draft, expect
from qlint.fixes.excerpt import walk
from qlint.fixes.taking import separate
from qlint.model.events import Event, Op
from qlint.model.queues import Queue


def fix(get: Op, evidence: tuple[Queue, unacknowledged.Omission]) -> Repair:
    queue, omission = evidence
    require("task_done" not in queue.type.lacks)
    # A sentinel that is passed on is counted again, so the last one stays unfinished whatever is done.
    require(not flow.has_helpers(queue) and not (omission.item.puts and stopping.is_relayed(queue)))
    draft = Draft(get.module)
    if acks.batch_loops(queue, get):
        return _left_out_of_batch(draft, queue, get)
    if get.spelling == "get" and (loop := _iteration(draft, get)):
        return _in_iteration(draft, loop, queue, get)
    call = draft.method_call(get)
    taking = separate(draft, get)
    anchor, rest = _handling(draft, taking.original)
    require(
        not shapes.hands_back([taking.original, *rest]) and not flow.is_acknowledged_by_a_caller(queue, get)
    )
    require(not shapes.rebinds([taking.original, *rest], shapes.receiver(call)))
    ack = cst.parse_statement(f"{shapes.code(shapes.receiver(call))}.task_done()")

    span = range(draft.span(call).stop, draft.span((rest or [anchor])[-1]).stop)
    region = flow.events_in(span, get)
    require(not any(queue.does(event, "get", "join") and event is not get for event in region))
    steps = (step for item in items.possible(queue, get) for step in acks.journey(queue, get, item))
    reached = [step.event for step in steps if queue.does(step.event, "task_done")]
    require(all(event in region for event in reached))
    indent = draft.indent(anchor)

    if reached:
        offsets = [flow.offset_in(get.place.frame, e) for e in region if queue.does(e, "task_done")]
        branches = _Branches(draft, ack, lambda node: any(at in draft.span(node) for at in offsets))
        require(not branches.acknowledge(rest, is_last=True))
        return draft.repair("call `task_done()` on the branch that skips it", is_safe=True)

    if anchor is taking.original:
        work = shapes.try_finally([*taking.use, *rest], ack, indent)
        draft.replace_run([anchor, *rest], taking.take, work)
    elif taking.use:
        draft.replace(taking.original, taking.take, shapes.try_finally(taking.use, ack, indent))
        require(not rest)
    else:
        draft.replace_run(
            rest or [anchor], *([] if rest else [anchor]), shapes.try_finally(rest, ack, indent)
        )
    return draft.repair("call `task_done()` after the work", is_safe=_ends_the_work(queue, get, region))


def _left_out_of_batch(draft: Draft, queue: Queue, get: Op) -> Repair:
    """The batch is acknowledged item by item, so one that is dropped on the way in needs its own call."""
    loops = [ack.own_loops[-1] for ack in acks.batch_loops(queue, get).values()]
    require(all(loop.is_for for loop in loops) and len(loops) == len(acks.own_acks(queue, get)))
    call, taking = draft.method_call(get), separate(draft, get)
    item = shapes.code(expect(shapes.only(taking.original), cst.Assign).targets[0].target)
    rest = _handling(draft, taking.original)[1]
    appends = [
        i for i, s in enumerate(rest) if (x := shapes.only(s)) and shapes.code(x).endswith(f".append({item})")
    ]
    require(appends and not taking.use)
    tests = rest[: appends[0]]
    require(not any(shapes.last_name(node) in ("append", "task_done") for node in walk(*tests)))
    require(not shapes.hands_back(tests) and not shapes.rebinds(tests, shapes.receiver(call)))
    ack = cst.parse_statement(f"{shapes.code(shapes.receiver(call))}.task_done()")
    _Branches(draft, ack, lambda _: False).acknowledge(tests, is_last=False)
    # The loop that acknowledges may count the gets, and not the batch.
    return draft.repair("call `task_done()` for the item that is dropped", is_safe=False)


def _ends_the_work(queue: Queue, get: Op, region: list[Event]) -> bool:
    """Work that is handed on, or left to the caller, may not be over when the item is acknowledged."""
    is_handed_on = any(actor.start in region for actor in queue.model.actors)
    is_in_loop = any(loop.head.place.frame is get.place.frame for loop in get.own_loops)
    return is_in_loop and not is_handed_on and not get.actor.is_outside


def _iteration(draft: Draft, get: Op) -> cst.For | None:
    """The `for item in iter(q.get, sentinel)` that makes this get."""
    for node in draft.nodes_around(get.node.start):
        if isinstance(node, cst.For) and isinstance(node.iter, cst.Call) and len(node.iter.args) == 2:
            is_iter = (
                shapes.code(node.iter.func) == "iter" and shapes.last_name(node.iter.args[0].value) == "get"
            )
            if is_iter and get.node.start in draft.span(node.iter):
                return node
    return None


def _in_iteration(draft: Draft, loop: cst.For, queue: Queue, get: Op) -> Repair:
    """The body never sees the sentinel, which is acknowledged once the loop has run out."""
    source = expect(expect(loop.iter, cst.Call).args[0].value, cst.Attribute).value
    body = expect(loop.body, cst.IndentedBlock)
    require(shapes.is_reference(source) and not shapes.rebinds(body.body, source) and not loop.orelse)
    require(not shapes.hands_back(body.body) and not flow.is_acknowledged_by_a_caller(queue, get))
    region = flow.events_in(draft.span(body), get)
    require(all(ack in region for ack in acks.own_acks(queue, get)))
    require(not any(queue.does(event, "get", "join") for event in region))
    ack = cst.parse_statement(f"{shapes.code(source)}.task_done()")
    skipped = [
        omission.item
        for omission in unacknowledged.omissions(queue, get)
        if not stopping.stops_on(queue, get, omission.item)
    ]
    new = loop
    if skipped:
        require(not acks.own_acks(queue, get))
        new = loop.with_changes(
            body=body.with_changes(body=[shapes.try_finally(body.body, ack, body.indent)])
        )
    if any(isinstance(jump, cst.Break) for jump in shapes.jumps(body.body)):
        draft.replace(loop, new.with_changes(orelse=cst.Else(cst.IndentedBlock([ack], indent=body.indent))))
    else:
        draft.replace(loop, new, ack)
    return draft.repair("call `task_done()` for each item", is_safe=_ends_the_work(queue, get, region))


def _handling(draft: Draft, take: cst.BaseStatement) -> tuple[cst.BaseStatement, list[cst.BaseStatement]]:
    """The statements that run only with an item in hand, and the one that they follow."""
    before, after = draft.siblings(take)
    owner = draft.parent(draft.parent(take))
    if after or before or not isinstance(owner, cst.Try) or not owner.handlers or owner.finalbody:
        return take, after
    if owner.orelse:
        return owner, list(expect(owner.orelse.body, cst.IndentedBlock).body)
    later = draft.siblings(owner)[1]
    return (owner, later) if later and all(shapes.leaves(h.body) for h in owner.handlers) else (take, [])


class _Branches:
    """Adds an acknowledgement to each way through some statements that has none."""

    def __init__(self, draft: Draft, ack: cst.BaseStatement, has_ack: Callable[[cst.CSTNode], bool]) -> None:
        self._draft, self._ack, self._has_ack = draft, ack, has_ack

    def acknowledge(self, statements: shapes.Statements, is_last: bool) -> bool:
        """Whether the item can still be unacknowledged at their end. Nothing after `is_last` ones does it."""
        for index, statement in enumerate(statements):
            if not self._has_ack(statement):
                for jump in shapes.jumps([statement]):
                    self._before(jump)
                if isinstance(shapes.only(statement), shapes.Jump | cst.Raise):
                    return False
            elif isinstance(statement, cst.If):
                is_final = is_last and not any(map(self._has_ack, statements[index + 1 :]))
                if not self._choice(statement, is_final):
                    return False
            else:
                is_covered = isinstance(statement, cst.Try) and statement.finalbody
                if isinstance(statement, cst.Try | cst.With) and not is_covered:
                    self.acknowledge(expect(statement.body, cst.IndentedBlock).body, is_last=False)
                return False
        return True

    def _choice(self, choice: cst.If, is_final: bool) -> bool:
        require(not self._has_ack(choice.test))
        suites = [choice.body]
        while isinstance(choice.orelse, cst.If):
            choice = choice.orelse
            require(not self._has_ack(choice.test))
            suites.append(choice.body)
        suites += [choice.orelse.body] if choice.orelse else []
        blocks = [expect(suite, cst.IndentedBlock) for suite in suites]
        unfinished = [block for block in blocks if self.acknowledge(block.body, is_final)]
        if not is_final:
            # A branch that has acknowledged must not meet the acknowledgements added further on.
            require(all(block in unfinished or shapes.leaves(block) for block in blocks))
            return bool(unfinished) or not choice.orelse
        for block in unfinished:
            self._draft.replace(block.body[-1], block.body[-1], self._ack)
        if not choice.orelse:
            otherwise = cst.Else(cst.IndentedBlock([self._ack], indent=blocks[-1].indent))
            self._draft.replace(choice, choice.with_changes(orelse=otherwise))
        return False

    def _before(self, jump: shapes.Jump) -> None:
        holder = self._draft.parent(jump)
        if isinstance(holder, cst.SimpleStatementSuite):
            *work, last = shapes.statements_of(holder)
            indent = self._draft.indent(self._draft.statement(holder))
            self._draft.replace(holder, cst.IndentedBlock([*work, self._ack, last], indent=indent))
        else:
            last = expect(holder, cst.SimpleStatementLine)
            self._draft.replace(holder, self._ack, holder)
        require(shapes.is_plain_jump(last))
