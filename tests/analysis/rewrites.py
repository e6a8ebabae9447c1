"""Rewrites a program in ways that keep its meaning. Each returns the files of the new program."""

import ast
import builtins
from collections.abc import Callable
from random import Random
from typing import TypeVar

N = TypeVar("N", bound=ast.AST)
Rewrite = Callable[[ast.Module, Random], dict[str, str] | None]

_MEANINGFUL = {
    "self",
    "run",
    "emit",
    "on_created",
    "data_received",
    "connection_lost",
    "daemon",
    "queue",
    "value",
    "put",
    "get",
    "join",
    "start",
    "close",
    "_put",
}
_QUEUE_METHODS = ("put", "get", "put_nowait", "get_nowait", "task_done", "join", "empty", "full", "qsize")


def _nodes(tree: ast.AST, *kinds: type[N]) -> list[N]:
    return [node for node in ast.walk(tree) if isinstance(node, kinds)]


def _imported(tree: ast.Module) -> set[str]:
    return {(alias.asname or alias.name).partition(".")[0] for alias in _nodes(tree, ast.alias)}


def rename_everything(tree: ast.Module, random: Random) -> dict[str, str] | None:
    kinds = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
    definitions = [node for node in ast.walk(tree) if isinstance(node, kinds)]
    own = {node.name for node in definitions} | {node.arg for node in _nodes(tree, ast.arg)}
    own |= {node.id for node in _nodes(tree, ast.Name) if isinstance(node.ctx, ast.Store)}
    attributes = {node.attr for node in _nodes(tree, ast.Attribute)}
    keywords = {node.arg for node in _nodes(tree, ast.keyword)}
    own -= _MEANINGFUL | _imported(tree) | attributes | keywords | set(dir(builtins))
    names = {name: f"v{random.randrange(10**6)}" for name in sorted(own) if not name.endswith("__")}
    for node in ast.walk(tree):
        for field in ("id", "name", "arg"):
            if getattr(node, field, None) in names:
                setattr(node, field, names[getattr(node, field)])
        if isinstance(node, ast.Global | ast.Nonlocal):
            node.names = [names.get(name, name) for name in node.names]
    return {"main.py": ast.unparse(tree)}


def change_imports(tree: ast.Module, random: Random) -> dict[str, str] | None:
    modules = [
        alias.name for node in _nodes(tree, ast.Import) for alias in node.names if "." not in alias.name
    ]
    styles = {module: random.choice(("alias", "from", "from as")) for module in modules}
    lines: dict[str, None] = {}

    class Respell(ast.NodeTransformer):
        def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
            module = getattr(node.value, "id", None)
            if module not in styles:
                return self.generic_visit(node)
            if styles[module] == "alias":
                lines[f"import {module} as m_{module}"] = None
                return ast.Attribute(ast.Name(f"m_{module}"), node.attr)
            is_clash = any(line.endswith(f" {node.attr}") and f" {module} " not in line for line in lines)
            is_taken = node.attr in {name.id for name in _nodes(original, ast.Name)}
            name = (
                node.attr
                if styles[module] == "from" and not is_clash and not is_taken
                else f"{module}_{node.attr}"
            )
            lines[f"from {module} import {node.attr}" + (f" as {name}" if name != node.attr else "")] = None
            return ast.Name(name)

    original = ast.parse(ast.unparse(tree))
    body = ast.unparse(Respell().visit(tree))
    return {"main.py": "\n".join([*lines, body])}


def move_to_another_module(tree: ast.Module, random: Random) -> dict[str, str] | None:
    """Move some of the leading definitions, with all that comes before them."""
    movable = (ast.Import, ast.ImportFrom, ast.Assign, ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
    body = tree.body[1:] if ast.get_docstring(tree) else tree.body
    leading = next((index for index, node in enumerate(body) if not isinstance(node, movable)), len(body))
    cuts = [index + 1 for index, node in enumerate(body[:leading]) if hasattr(node, "name")]
    cuts = [cut for cut in cuts if not _bound(body[cut:]) & _read(body[:cut]) - _bound(body[:cut])]
    if not cuts or _nodes(tree, ast.Global):
        return None
    cut = random.choice(cuts)
    imports = [ast.unparse(node) for node in body[:cut] if isinstance(node, ast.Import | ast.ImportFrom)]
    taken = f"from parts import {', '.join(sorted(_bound(body[:cut])))}"
    return {
        "parts.py": "\n".join(map(ast.unparse, body[:cut])),
        "main.py": "\n".join([*imports, taken, *map(ast.unparse, body[cut:])]),
    }


def _bound(statements: list[ast.stmt]) -> set[str]:
    names = {node.name for node in statements if hasattr(node, "name")}
    plain = [node for node in statements if not hasattr(node, "name")]
    return names | {n.id for node in plain for n in _nodes(node, ast.Name) if isinstance(n.ctx, ast.Store)}


def _read(statements: list[ast.stmt]) -> set[str]:
    return {name.id for node in statements for name in _nodes(node, ast.Name)}


def wrap_the_queue(tree: ast.Module, random: Random) -> dict[str, str] | None:
    calls = [call for call in _nodes(tree, ast.Call) if ast.unparse(call.func) == "queue.Queue"]
    used = {node.attr for node in _nodes(tree, ast.Attribute)}
    if (
        len(calls) != 1
        or used & {"queue", "mutex", "shutdown"}
        or "len(" in ast.unparse(tree).partition("assert")[0]
    ):
        return None
    calls[0].func = ast.Name("Channel")
    inner = random.choice(("_inner", "_items", "_backlog"))
    wrapper = f"class Channel:\n def __init__(self, maxsize=0):\n  self.{inner} = queue.Queue(maxsize)\n"
    for method in (name for name in _QUEUE_METHODS if name in used):
        wrapper += (
            f" def {method}(self, *args, **options):\n  return self.{inner}.{method}(*args, **options)\n"
        )
    position = max(
        index for index, node in enumerate(tree.body) if isinstance(node, ast.Import | ast.ImportFrom)
    )
    tree.body.insert(position + 1, ast.parse(wrapper).body[0])
    return {"main.py": ast.unparse(tree)}


def extract_a_helper(tree: ast.Module, random: Random) -> dict[str, str] | None:
    """Pull one call or loop that uses a queue out of a function."""
    leaving = (
        ast.Return,
        ast.Break,
        ast.Continue,
        ast.Yield,
        ast.Await,
        ast.Assign,
        ast.AugAssign,
        ast.NamedExpr,
    )
    choices = [
        (block, index)
        for parent in ast.walk(tree)
        for block in (getattr(parent, field, None) for field in ("body", "orelse", "finalbody"))
        if isinstance(block, list) and not isinstance(parent, ast.ClassDef)
        for index, node in enumerate(block)
        if isinstance(node, ast.Expr | ast.For)
        and not _nodes(node, *leaving)
        and {attribute.attr for attribute in _nodes(node, ast.Attribute)} & set(_QUEUE_METHODS)
        and "super" not in _read([node])
    ]
    if not choices:
        return None
    block, index = random.choice(choices)
    stored = {name.id for name in _nodes(block[index], ast.Name) if isinstance(name.ctx, ast.Store)}
    names = ", ".join(sorted(_read([block[index]]) - stored - _imported(tree) - set(dir(builtins))))
    helper = ast.parse(f"def extracted({names}): pass").body[0]
    assert isinstance(helper, ast.FunctionDef)
    helper.body = [block[index]]
    block[index] = ast.parse(f"extracted({names})").body[0]
    tree.body.insert(1, helper)
    return {"main.py": ast.unparse(tree)}


REWRITES = [rename_everything, change_imports, move_to_another_module, wrap_the_queue, extract_a_helper]
