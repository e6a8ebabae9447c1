"""Analyses one program: models it, runs the rules, and sorts the findings by file."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from qlint.analysis.hazards import Graded, graded_hazards
from qlint.analysis.modules import Modules
from qlint.analysis.offers import with_fix
from qlint.analysis.stack import with_deep_stack
from qlint.findings import AnalysisError, Finding
from qlint.interpret.interpreter import build_model
from qlint.model.model import Model, Version
from qlint.slicing.programs import Program
from qlint.slicing.slice import Slice
from qlint.syntax.module import UnparsableError

T = TypeVar("T")


class Result(NamedTuple):
    findings: dict[str, list[Finding]]
    spent_budgets: dict[str, list[int]]  # by file, the lines where one ran out
    errors: dict[str, AnalysisError]
    is_conclusive: bool  # False for a script that turns out to use no queue


def analyse(modules: Modules, program: Program, python: Version | None) -> Result:
    errors: dict[str, AnalysisError] = {}
    return with_model(modules, program, lambda model: _result(model, modules, errors), errors, python)


def with_model(
    modules: Modules,
    program: Program,
    use: Callable[[Model], T],
    errors: dict[str, AnalysisError],
    python: Version | None = None,
) -> T:
    """Starts again without each module that fails to parse, and notes it in `errors`."""

    def attempt() -> T:
        slice = Slice(program, modules.is_packaged, is_everything=not modules.skipping)
        return use(build_model(modules.without(errors), program, slice, modules.own_rows, python))

    while True:
        try:
            return with_deep_stack(attempt)
        except UnparsableError as error:
            errors[error.module.path] = AnalysisError(str(error), error.line)
        except RecursionError:
            raise AnalysisError("past a limit: nested too deeply to analyse") from None


def _result(model: Model, modules: Modules, errors: dict[str, AnalysisError]) -> Result:
    """One place can be reached in many ways, and gets the gravest finding among them."""
    alike: dict[object, list[Graded]] = {}
    for graded in graded_hazards(model, modules.without(errors)):
        alike.setdefault((graded.finding.code, graded.finding.span[:3]), []).append(graded)
    result = Result({}, {}, errors, bool(model.actors))
    for group in alike.values():
        gravest = max((finding for finding, _ in group), key=lambda finding: finding.gravity)
        fixable = with_fix(gravest, [hazard for finding, hazard in group if not finding.is_safe])
        result.findings.setdefault(gravest.span.path, []).append(fixable)
    for event in model.spent_budgets:
        frames = (frame.call for frame in event.place.frame.stack() if frame.call)
        at = next((at for at in (event, *frames) if at.place.frame.namespace.is_member), None)
        if at:
            result.spent_budgets.setdefault(at.module.path, []).append(at.span.line)
    return result
