from __future__ import annotations

from collections.abc import Iterator

from qlint.facts import targets
from qlint.model.model import Model
from qlint.rules import Hazard, rule


@rule("QL903", "called-target")
def check(model: Model) -> Iterator[Hazard]:
    """The brackets run the function at once, and the worker is given its result."""
    for call in targets.called_too_soon(model):
        yield Hazard(
            call,
            f"`{call.callee_text}()` runs here, in the caller, and the worker is given only its result",
            f"pass `{call.callee_text}` without brackets, and its arguments apart from it",
            causes=targets.done_by(call),
            trace=[(call, "{who} does the worker's job itself, and waits for as long as that takes")],
            for_fix=model,
        )
