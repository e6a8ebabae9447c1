"""The report on a program that hung or ran out of time, as lines of text and as data."""

from __future__ import annotations

from collections.abc import Iterator

from qlint.findings import Finding
from qlint.report.json import entry
from qlint.report.text import display_path, headline, pointer, printable
from qlint.runtime.diagnosis import diagnose, is_telling
from qlint.runtime.probe.records import Failure, Note, Stack
from qlint.runtime.watch import Outcome


def _culprits(outcome: Outcome) -> tuple[list[Finding], list[str]]:
    if outcome.ending == "exited":
        return [], []
    from qlint.runtime.culprits import find_culprits  # a program that exits is spared the analyzer's import

    return find_culprits(outcome)


def as_lines(outcome: Outcome, *, colour: bool = False, verdict: str = "") -> Iterator[str]:
    yield from map(printable, diagnose(outcome, verdict))
    findings, unanalysed = _culprits(outcome)
    is_proved = outcome.ending != "timed out"
    if findings:
        yield "This confirms:" if is_proved else "Findings at these lines:"
    elif is_proved and not unanalysed:
        yield "No static finding describes this."
    for finding in findings:
        yield f"  {headline(finding, colour)} {pointer(finding)}"
        yield printable(f"    help: {finding.help}")
    yield from (printable(f"Not analysed: {reason}") for reason in unanalysed)


def as_data(outcome: Outcome) -> dict[str, object]:
    findings, unanalysed = _culprits(outcome)
    return {
        "ending": outcome.ending,
        "status": outcome.status,
        "stacks": [_stack(stack) for stack in outcome.stacks if is_telling(stack)],
        "running": [_stack(stack) for stack in outcome.running if is_telling(stack)],
        "failures": [
            {**_worker(failure), "exception": failure.exception, "message": failure.message}
            for failure in outcome.failures
        ],
        "findings": [entry(finding) for finding in findings],
        "not_analysed": unanalysed,
    }


def _place(record: Stack | Failure | Note) -> dict[str, object]:
    return {"path": record.path and display_path(record.path), "line": record.line}


def _worker(record: Stack | Failure) -> dict[str, object]:
    callers = [{"path": display_path(path), "line": line} for path, line in record.callers]
    return {"name": record.name, "pid": record.pid, **_place(record), "callers": callers}


def _stack(stack: Stack) -> dict[str, object]:
    return {
        **_worker(stack),
        "call": stack.call,
        "is_blocked": stack.is_blocked,
        "is_exiting": stack.is_exiting,
        "queue": stack.queue and stack.queue._asdict(),
        "causes": [{**_place(note), "message": note.text} for note in stack.notes],
    }
