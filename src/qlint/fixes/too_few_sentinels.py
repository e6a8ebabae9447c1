"""QL301: sends one sentinel for each worker. Never safe: a spare one blocks on a full queue."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress

import libcst as cst

from qlint.findings import Repair
from qlint.fixes import NoFixError, require, shapes
from qlint.fixes.draft import Draft
from qlint.fixes.excerpt import walk
from qlint.model.counts import ONE, Count, rounds, size_of
from qlint.model.events import Actor, Event, Op
from qlint.model.queues import Queue, blocks
from qlint.model.scopes import Frame


def fix(put: Op, evidence: tuple[Queue, list[Actor], Count, list[Op]]) -> Repair:
    queue, workers, sent, puts = evidence
    # The same call must not send anything else, as that of a helper would.
    require(len(puts) == 1 and all(op.queues == put.queues for op in queue.model.ops if op.node is put.node))
    require(all(op.item == put.item for op in queue.puts if op.node is put.node))
    require(
        put.actor not in workers and queue.type.order != "priority" and (blocks(put) or queue.is_unbounded)
    )
    draft = Draft(put.module)
    line = draft.own_line(draft.method_call(put))
    count = queue.count(workers)
    each = next(_one_for_each(draft, put, workers, count), None)
    if each is None:
        raise NoFixError

    block = draft.parent(line)
    loop = draft.parent(block) if isinstance(block, cst.IndentedBlock) else None
    if isinstance(loop, cst.For) and draft.siblings(line) == ([], []):
        counters = {name.value for name in shapes.names_in(loop.target)}
        require(isinstance(loop.target, cst.Name) and not loop.asynchronous and put.own_loops)
        require(sent == rounds(put.own_loops[-1]) and not counters & {n.value for n in shapes.names_in(line)})
        draft.replace(loop.iter, cst.parse_expression(each))
    else:
        require(sent == ONE)
        blanks, body = shapes.opened([line], draft.indent(line) if loop else _usual_indent(draft))
        counter = cst.Name(draft.unused_name(line))
        draft.replace(line, cst.For(counter, cst.parse_expression(each), body, leading_lines=blanks))
    return draft.repair("send one sentinel for each worker", is_safe=False)


def _usual_indent(draft: Draft) -> str | None:
    match = re.search(r":[ \t]*\n\s*?^([ \t]+)\S", draft.module.code, re.MULTILINE)
    return match[1] if match else None


def _one_for_each(draft: Draft, put: Op, workers: list[Actor], count: Count) -> Iterator[str]:
    """Things to loop over at the put that are as many as the workers, best first."""
    is_started = all(w.start and (w.start.actor is not put.actor or w.start.seq < put.seq) for w in workers)
    for wait in workers[0].waits if is_started else ():
        with suppress(NoFixError):
            yield _waited_for(draft, wait, put, count)
    if len(workers) == 1 and workers[0].handle and workers[0].loops:
        with suppress(NoFixError):
            require(rounds(workers[0].loops[-1]) == count)
            yield _started_by(draft, workers[0].handle.made, put)
    if count.number:
        yield f"range({count.number})"


def _waited_for(draft: Draft, wait: Op, put: Op, count: Count) -> str:
    """The `workers` of `for worker in workers: worker.join()`, or of `gather(*workers)`."""
    require(wait.place.frame is put.place.frame)
    call = draft.call(wait)
    if shapes.last_name(call.func) in ("gather", "wait") and call.args:
        handles = call.args[0].value
        values = put.place.frame.fields.get(shapes.code(handles), wait.receiver)
        require(size_of(values) == count)
    else:
        handles = _iterable_around(draft, call)
        require(wait.own_loops and rounds(wait.own_loops[-1]) == count)
    require(shapes.is_reference(handles))
    later = draft.module.code[put.node.end : wait.node.start]
    require(not re.search(rf"(?<![\w.]){re.escape(shapes.code(handles))} *[=:][^\n]*\S", later))
    return shapes.code(handles)


def _started_by(draft: Draft, made: Event, put: Op) -> str:
    """The `range(size)` that the workers were started from, if it means the same at the put."""
    iterable = _iterable_around(draft, draft.call(made))
    calls = [shapes.code(node.func) for node in walk(iterable) if isinstance(node, cst.Call)]
    require(calls[:1] == ["range"] and set(calls) <= {"range", "len"})
    for name in {name.value for name in shapes.names_in(iterable)}:
        there, here = (_holder(event.place.frame, name) for event in (made, put))
        require(here is there or (here and there and here.fields.get(name) == there.fields.get(name)))
    return shapes.code(iterable)


def _holder(frame: Frame | None, name: str) -> Frame | None:
    """The call whose variable this is, or None for a global."""
    while frame and not (frame.function and name in frame.local_names):
        frame = frame.parent
    return frame


def _iterable_around(draft: Draft, call: cst.Call) -> cst.BaseExpression:
    for above in draft.ancestors(call):
        if isinstance(above, cst.For):
            return above.iter
        if isinstance(above, cst.ListComp | cst.SetComp | cst.GeneratorExp):
            require(not above.for_in.inner_for_in and not above.for_in.ifs)
            return above.for_in.iter
        require(not isinstance(above, cst.FunctionDef | cst.While))
    raise NoFixError
