"""`qlint --run`: runs the user's program, and says where and why if it hangs."""

from __future__ import annotations

import sys
from collections.abc import Sequence

from qlint.report.text import headline, pointer, printable, wants_colour
from qlint.runtime import kernel, terminal
from qlint.runtime.diagnosis import diagnose
from qlint.runtime.watch import Outcome, watch

_USAGE_ERROR = 2
_STOPPED = 124  # as from timeout(1)
_SIGNALLED = 128  # a shell adds the signal's number to this


def run(arguments: Sequence[str], timeout: float | None) -> int:
    """Run `python ARGUMENTS`. Returns its exit status, or 124 if it hung or ran out of time."""
    if list(arguments) in ([], ["-m"]):
        _tell("qlint: --run needs a script, or -m and a module")
        return _USAGE_ERROR
    if timeout is None and not kernel.is_available():
        _tell("qlint: this system has no /proc, so a hang is reported only at --timeout, and none is set")

    restore_terminal = terminal.save_modes()
    outcome = watch(arguments, timeout=timeout, in_our_place=True)
    if outcome.status is not None:
        return outcome.status if outcome.status >= 0 else _SIGNALLED - outcome.status
    restore_terminal()
    for line in diagnose(outcome):
        _tell(line)
    _tell_findings(outcome)
    return _STOPPED


def _tell_findings(outcome: Outcome) -> None:
    from qlint.runtime.culprits import find_culprits  # a program that exits is spared the analyzer's import

    findings, unanalysed = find_culprits(outcome)
    if findings:
        _tell("This confirms:" if outcome.ending == "hung" else "Findings at these lines:")
    elif outcome.ending == "hung" and not unanalysed:
        _tell("No static finding points at these lines.")
    for finding in findings:
        print(f"  {headline(finding, wants_colour(sys.stderr))} {pointer(finding)}", file=sys.stderr)
        _tell(f"    help: {finding.help}")
    for reason in unanalysed:
        _tell(f"Not analysed: {reason}")


def _tell(line: str) -> None:
    print(printable(line), file=sys.stderr, flush=True)
