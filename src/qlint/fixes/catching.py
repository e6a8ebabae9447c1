"""Gives a worker's `try` a handler that logs the error and goes on to the next item."""

from __future__ import annotations

import re
from collections.abc import Iterable

import libcst as cst

from qlint.fixes import require, shapes
from qlint.fixes.draft import Draft, expect
from qlint.fixes.excerpt import walk
from qlint.fixes.loggers import logger_at
from qlint.model.events import Event, Op
from qlint.model.queues import Queue, blocks
from qlint.waits import replies

_ANY = {"", "Exception", "BaseException"}
# These come from the get, or are no `Exception`, so the new handler takes none that is meant for another.
_NOT_OF_THE_WORK = re.compile(r"\w*Empty|CancelledError|KeyboardInterrupt|SystemExit|GreenletExit")
_OF_THE_GET = re.compile(r"\w*ShutDown|TimeoutError")
_STEERING = {"Return", "StopIteration", "StopAsyncIteration"}


def carrying_on(
    draft: Draft, queue: Queue, attempt: cst.BaseStatement, last: cst.BaseStatement, work: Iterable[Event]
) -> cst.Try:
    """`attempt` is to stand where the work is, whose last statement is `last`."""
    # On a queue that carries the log, each failure would send the worker another item.
    require(not any(op.is_implied for op in queue.all_ops))
    attempt = expect(attempt, cst.Try)
    require(not any(shapes.caught(handler) & _ANY for handler in attempt.handlers))
    below = walk(attempt)
    require(not any(isinstance(node, cst.Yield) for node in below) or shapes.awaits_by_yield(draft, last))
    raised = (node.exc for node in below if isinstance(node, cst.Raise) and node.exc)
    require(not any(shapes.last_name(getattr(error, "func", error)) in _STEERING for error in raised))

    message = shapes.quoted(draft, "Failed to process a queue item")
    body: list[cst.BaseStatement] = [cst.parse_statement(f"{logger_at(draft, last)}.exception({message})")]
    if unserved := _left_without_result(work):
        todo = f"# TODO: whoever waits on {unserved} gets nothing for this item"
        body[0] = shapes.under([cst.EmptyLine(comment=cst.Comment(todo))], body[0])
    loop, later = _rest_of_round(draft, last)
    if any(shapes.rebinds([attempt], name) for name in shapes.names_in(*later)):
        # What follows needs the work's results. Skipping it must not skip what moves the loop on.
        require(isinstance(loop, cst.For) or (loop and shapes.code(loop.test) == "True") or _is_flagged(loop))
        require(not any(shapes.last_name(node).startswith("get") for node in walk(*later)))
        body.append(shapes.line(cst.Continue()))
    handler = cst.ExceptHandler(cst.IndentedBlock(body, indent=draft.indent(last)), cst.Name("Exception"))
    return attempt.with_changes(handlers=[*attempt.handlers, handler])


def _left_without_result(work: Iterable[Event]) -> str:
    """A queue whose reader counts on a result for each item. What to send it is the author's choice."""
    for put in sorted(work, key=lambda event: event.seq):
        for queue in put.queues if isinstance(put, Op) and put.method == "put" else ():
            is_awaited = any(blocks(get) and not get.actor.is_spawned for get in queue.gets)
            if is_awaited and not replies.end_markers(queue).puts:
                return queue.name_at(put)
    return ""


def _is_flagged(loop: cst.For | cst.While | None) -> bool:
    """Whether its test reads nothing that its own body assigns."""
    parts = walk(loop.test) if isinstance(loop, cst.While) else []
    return bool(loop and not any(shapes.is_reference(p) and shapes.rebinds([loop.body], p) for p in parts))


def _rest_of_round(draft: Draft, last: cst.CSTNode) -> tuple[cst.For | cst.While | None, list[cst.CSTNode]]:
    """The nearest loop, and what follows the work in it. No handler on the way may lose its errors."""
    loop, later, inner = None, list[cst.CSTNode](), last
    for above in draft.ancestors(last):
        if isinstance(above, cst.FunctionDef):
            break
        if isinstance(above, cst.IndentedBlock) and not loop:
            later += draft.siblings(inner)[1]
        elif isinstance(above, cst.For | cst.While):
            loop = loop or above
        elif isinstance(above, cst.Try) and inner is above.body:
            later += [above.orelse] if above.orelse and not loop else []
            for name in (name for handler in above.handlers for name in shapes.caught(handler)):
                is_for_get = _NOT_OF_THE_WORK.fullmatch(name) or _OF_THE_GET.fullmatch(name)
                require(is_for_get or (loop and name in _ANY))
        inner = above
    return loop, later
