"""The methods that Python calls without their being named: for `in`, `del`, a test, a text or a store."""

from __future__ import annotations

from collections.abc import Iterable

from qlint.interpret import relevance
from qlint.interpret.run import Run
from qlint.model.values import Function, Obj, Values, given, objects
from qlint.syntax import nodes as n

TEXT, TRUTH = ("__str__", "__repr__"), ("__bool__", "__len__")


def imply(run: Run, owners: Values, names: Iterable[str], node: n.Node, *arguments: Values) -> None:
    """Run the first of these methods that each owner has, if it is in the slice. Its result is not kept."""
    for made in objects(owners, "instance", "thread", "process"):
        method = next((found[-1] for name in names if made.cls and (found := made.cls.stored(name))), None)
        if isinstance(method, Function):
            _run(run, made, method, node, *arguments)


def set_property(run: Run, owner: Obj, name: str, values: Values, node: n.Node) -> None:
    lineage = owner.cls.lineage if owner.cls else ()
    if cls := next((cls for cls in lineage if name in cls.setters), None):
        _run(run, owner, cls.setters[name], node, values)


def _run(run: Run, owner: Obj, method: Function, node: n.Node, *arguments: Values) -> None:
    if relevance.is_in_slice(run, method):
        run.call((method,), given((owner,), *arguments), node)
