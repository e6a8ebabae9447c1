"""The methods that Python calls without their being named: for `in`, `del`, a test, a text or a store."""

from __future__ import annotations

from collections.abc import Sequence

from qlint.interpret import relevance
from qlint.interpret.run import Run
from qlint.model.values import Function, Obj, Values, given, objects
from qlint.syntax import nodes as n

TEXT, TRUTH = ("__str__", "__repr__"), ("__bool__", "__len__")


def imply(run: Run, owners: Values, names: Sequence[str], node: n.Node, *arguments: Values) -> Values:
    """Run the first of these that each owner has, if it is in the slice. Gives a lone owner's result."""
    result: Values = ()
    for made in objects(owners, "instance", "thread", "process"):
        method = next((found[-1] for name in names if made.cls and (found := made.cls.stored(name))), None)
        result = _run(run, made, method, node, *arguments) if isinstance(method, Function) else ()
    return result if len(owners) == 1 else ()


def set_property(run: Run, owner: Obj, name: str, values: Values, node: n.Node) -> None:
    lineage = owner.cls.lineage if owner.cls else ()
    if cls := next((cls for cls in lineage if name in cls.setters), None):
        _run(run, owner, cls.setters[name], node, values)


def _run(run: Run, owner: Obj, method: Function, node: n.Node, *arguments: Values) -> Values:
    return (
        run.call((method,), given((owner,), *arguments), node) if relevance.is_in_slice(run, method) else ()
    )
