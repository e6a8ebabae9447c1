"""QL501: adds a counter to the tuples of every producer, and makes room for it in every consumer."""

from __future__ import annotations

import re

import libcst as cst

from qlint.facts import payloads
from qlint.findings import Repair
from qlint.fixes import flow, imports, require, shapes
from qlint.fixes.draft import Draft, expect
from qlint.fixes.excerpt import item_at
from qlint.fixes.taking import item_expression
from qlint.model.events import Op
from qlint.model.queues import Queue
from qlint.syntax.nodes import Assign, Chunk

_COMMA = cst.Comma(whitespace_after=cst.SimpleWhitespace(" "))
_ITEM_TYPE = re.compile(r"PriorityQueue\s*\[")  # a type checker would reject the longer tuples


def fix(put: Op, evidence: tuple[Queue, payloads.Entry]) -> Repair:
    queue, entry = evidence
    uses = [op for op in queue.all_ops if op.method in ("put", "get")]
    require(queue.made and not queue.atom.escaped and not queue.has_an_end_elsewhere)
    require(not flow.overrides(queue, "put", "put_nowait", "get", "get_nowait", "_get"))
    require(all(op.module is put.module and _is_only_for(queue, op) for op in uses))
    require(
        _sees_every_use(queue, uses) and not re.search(r"(?<![\w.])next\b(?!\()|def next\b", put.module.code)
    )

    draft = Draft(put.module)
    calls = {draft.method_call(op): op.method for op in uses}
    tuples = [_tuple_sent(draft, call) for call, method in calls.items() if method == "put"]
    size = len(tuples[0].elements)
    require(size > 1 and all(len(sent.elements) == size for sent in tuples))
    kinds = [column.kind for column in entry.columns]
    require(kinds[0] != "unorderable" and (size == len(kinds) or size == 2 < len(kinds)))
    position = min(kinds.index("unorderable") if "unorderable" in kinds else size, size - 1)

    counter = draft.fresh_name(_counter_name(queue))
    _define(draft, queue, f"{counter} = {imports.spell(draft, 'itertools', 'count')}()", uses)
    for sent in tuples:
        _insert(draft, sent, position, f"next({counter})")
    for call in (call for call, method in calls.items() if method == "get"):
        for read in _reads(draft, item_expression(draft, call)):
            _make_room(draft, read, size, position)
    # Payloads that do have an order came out in it, and now come out as they arrived.
    is_safe = kinds[position] == "unorderable" and not _ITEM_TYPE.search(put.module.code)
    return draft.repair("break ties with a counter", is_safe=is_safe)


def _counter_name(queue: Queue) -> str:
    """Fixes are applied together, and two globals' counters must not take the same name."""
    has_others = any(other.type.order == "priority" for other in queue.model.own_queues if other is not queue)
    return f"_{queue.name.strip('_')}_counter" if has_others and queue.name.isidentifier() else "_counter"


def _is_only_for(queue: Queue, op: Op) -> bool:
    """A helper that also serves a queue made elsewhere cannot change its tuples."""
    twins = [twin for twin in queue.model.ops if twin.node is op.node]
    homes = {other.made and other.made.node for twin in twins for other in twin.queues}
    return all(twin.queues for twin in twins) and len(homes) == 1


def _sees_every_use(queue: Queue, uses: list[Op]) -> bool:
    """Whether the text has no get, put or look inside, under the queue's name, that the model passed over."""
    name = re.escape(queue.name.rpartition(".")[2])
    known = [range(op.node.start, op.node.end) for op in uses]
    mentions = re.finditer(rf"\b{name}\s*\.\s*(?:(?:put|get)(?:_nowait)?|_?queue)\b", uses[0].module.code)
    return all(any(match.start() in span for span in known) for match in mentions)


def _tuple_sent(draft: Draft, put: cst.Call) -> cst.Tuple:
    require(put.args and not put.args[0].star and shapes.last_name(put.args[0].keyword) in ("", "item"))
    sent = put.args[0].value
    if isinstance(sent, cst.Name):
        others = _other_mentions(draft, sent)
        require(len(others) == 1)
        assignment = expect(draft.parent(expect(draft.parent(others[0]), cst.AssignTarget)), cst.Assign)
        require(len(assignment.targets) == 1)
        sent = assignment.value
    return _plain(expect(sent, cst.Tuple))


def _plain(elements: cst.Tuple) -> cst.Tuple:
    require(not any(isinstance(element, cst.StarredElement) for element in elements.elements))
    return elements


def _other_mentions(draft: Draft, variable: cst.Name) -> list[cst.Name]:
    """Those in its function, which for a local variable are all there are."""
    function = expect(draft.function(variable), cst.FunctionDef)
    return [n for n in shapes.names_in(function) if n.value == variable.value and n is not variable]


def _reads(draft: Draft, item: cst.BaseExpression) -> list[cst.BaseExpression]:
    """The item itself, or each mention of the variable that it is stored in."""
    above = draft.parent(item)
    if isinstance(above, cst.Assign) and isinstance(variable := above.targets[0].target, cst.Name):
        require(len(above.targets) == 1)
        return [*_other_mentions(draft, variable)]
    return [item]


def _make_room(draft: Draft, read: cst.BaseExpression, size: int, position: int) -> None:
    above = draft.parent(read)
    if isinstance(above, cst.Assign):
        targets = _plain(expect(above.targets[0].target, cst.Tuple))
        require(len(above.targets) == 1 and len(targets.elements) == size)
        _insert(draft, targets, position, draft.unused_name(read))
    elif isinstance(above, cst.Subscript) and len(above.slice) == 1:
        written = expect(above.slice[0].slice, cst.Index).value
        require(re.fullmatch(r"-?\d+", shapes.code(written)))
        index = int(shapes.code(written))
        if index >= position or index < position - size:
            draft.replace(written, cst.parse_expression(str(index + 1 if index > 0 else index - 1)))
    else:
        require(isinstance(above, cst.Expr))  # or the whole tuple goes somewhere, and is one longer there


def _insert(draft: Draft, elements: cst.Tuple, position: int, text: str) -> None:
    comma = elements.elements[position - 1].comma
    if isinstance(comma, cst.Comma) and isinstance(
        space := comma.whitespace_after, cst.ParenthesizedWhitespace
    ):
        comma = cst.Comma(
            whitespace_after=space.with_changes(first_line=cst.TrailingWhitespace(), empty_lines=())
        )
    else:
        comma = _COMMA
    following = elements.elements[position]
    draft.replace(following, cst.Element(cst.parse_expression(text), comma), following)


def _define(draft: Draft, queue: Queue, statement: str, uses: list[Op]) -> None:
    """Under the queue where that is a global, and otherwise under the imports."""
    module = draft.module
    if queue.made and queue.made.module is module:
        item = item_at(module.items, queue.made.node.start)
        is_global = isinstance(item, Chunk) and isinstance(item.code.body[0], Assign)
        if is_global and not any(item.start <= op.node.start < item.end for op in uses):
            draft.insert_lines(imports.line_after(module, item), statement)
            return
    imports.add_below_imports(draft, statement)
