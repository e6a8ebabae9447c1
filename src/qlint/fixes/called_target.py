"""QL903: passes the function and its arguments apart. Never safe: it has so far run before what follows."""

from __future__ import annotations

from collections.abc import Sequence

import libcst as cst

from qlint.findings import Repair
from qlint.fixes import imports, require, shapes
from qlint.fixes.draft import Draft, expect
from qlint.model.events import CalledTarget, Op
from qlint.model.model import Model
from qlint.model.values import Suspended, Unknown

# How each takes the arguments: in a tuple and a dict under these keywords, or straight after the function.
_PACKED = {"Timer": "kwargs", "apply": "kwds", "apply_async": "kwds"}
_WITH_KEYWORDS = {"submit", "to_thread", "spawn", "spawn_later", "add_callback", "spawn_callback"}
_POSITIONAL = {"run_in_executor", "run_sync", "call_soon", "call_soon_threadsafe", "call_later", "call_at"}


def fix(target: CalledTarget, model: Model) -> Repair:
    require(not any(map(_needs_awaiting, model.dangers.returned(target.result))))
    draft = Draft(target.module)
    call = draft.call(target)
    given = expect(draft.parent(call), cst.Arg)
    outer = expect(draft.parent(given), cst.Call)
    require(not shapes.comments_in(call) and not any(arg.star for arg in outer.args))
    require("\n" not in shapes.code(call.func) or not call.lpar)
    name, keyword = shapes.last_name(outer.func), shapes.last_name(given.keyword)
    later = outer.args[[*outer.args].index(given) + 1 :]
    arguments = [cst.Arg(_bracketed(arg.value), arg.keyword, arg.equal, star=arg.star) for arg in call.args]
    has_keywords = any(arg.keyword or arg.star == "**" for arg in arguments)

    function, extra = call.func, arguments
    if arguments:
        taken = {shapes.last_name(arg.keyword) for arg in outer.args}
        require(all(arg.keyword for arg in later) and not taken & {"args", "kwargs", "kwds"})
        if keyword == "target" or name in _PACKED:
            extra = _packed(draft, arguments, _PACKED.get(name, "kwargs"))
        else:
            # torch's `spawn` puts a number of its own in front.
            require(name in _WITH_KEYWORDS | _POSITIONAL and not keyword)
            require(name != "spawn" or "torch" not in draft.module.code)
            if has_keywords and name in _POSITIONAL:
                partial = cst.parse_expression(imports.spell(draft, "functools", "partial"))
                function, extra = cst.Call(partial, [cst.Arg(call.func), *arguments]), []
    draft.replace(given, *_in_place_of(outer, given, [given.with_changes(value=function), *extra]))
    return draft.repair("pass the function, and its arguments apart from it", is_safe=False)


def _needs_awaiting(result: object) -> bool:
    """Calling a coroutine function or a generator in the worker would run none of it either."""
    origin = result.origin if isinstance(result, Unknown) else None
    if isinstance(origin, Op) and not origin.spelling.endswith("_nowait"):
        return any(queue.type_at(origin).family == "asyncio" for queue in origin.queues)
    return isinstance(result, Suspended)


def _bracketed(value: cst.BaseExpression) -> cst.BaseExpression:
    if isinstance(value, cst.GeneratorExp | cst.NamedExpr) and not value.lpar:
        return value.with_changes(lpar=[cst.LeftParen()], rpar=[cst.RightParen()])
    return value


def _packed(draft: Draft, arguments: Sequence[cst.Arg], for_keywords: str) -> list[cst.Arg]:
    elements: list[cst.BaseElement] = []
    entries: list[cst.BaseDictElement] = []
    for arg in arguments:
        if arg.keyword:
            entries.append(
                cst.DictElement(cst.SimpleString(shapes.quoted(draft, arg.keyword.value)), arg.value)
            )
        elif arg.star == "**":
            entries.append(cst.StarredDictElement(arg.value))
        else:
            elements.append(cst.StarredElement(arg.value) if arg.star else cst.Element(arg.value))
    return [
        *([shapes.keyword("args", cst.Tuple(elements))] if elements else []),
        *([shapes.keyword(for_keywords, cst.Dict(entries))] if entries else []),
    ]


def _in_place_of(call: cst.Call, old: cst.Arg, new: Sequence[cst.Arg]) -> list[cst.Arg]:
    """The last keeps the old one's comma. Where each argument has a line, so do these."""
    space: cst.BaseParenthesizableWhitespace = cst.SimpleWhitespace(" ")
    opening, closing = call.whitespace_before_args, getattr(old.comma, "whitespace_after", None)
    if isinstance(opening, cst.ParenthesizedWhitespace) and isinstance(closing, cst.ParenthesizedWhitespace):
        space = opening.with_changes(first_line=cst.TrailingWhitespace(), empty_lines=())
    between = {"comma": cst.Comma(whitespace_after=space), "whitespace_after_arg": cst.SimpleWhitespace("")}
    last = new[-1].with_changes(comma=old.comma, whitespace_after_arg=old.whitespace_after_arg)
    return [*(arg.with_changes(**between) for arg in new[:-1]), last]
