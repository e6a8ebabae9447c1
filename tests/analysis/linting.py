"""Lints programs that a test spells out, with the default levels."""

import textwrap
from pathlib import Path

from qlint.analysis.session import Session
from qlint.filtering.precedence import apply_precedence
from qlint.findings import Finding


def write(folder: Path, files: dict[str, str]) -> None:
    for name, text in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text), encoding="utf-8")


def lint_folder(folder: Path, notes: bool = False) -> list[Finding]:
    session = Session()
    found = [
        f for path in sorted(folder.rglob("*.py")) for f in apply_precedence(session.analyse(str(path)) or [])
    ]
    return [finding for finding in found if notes or finding.level != "note"]


def lint_files(folder: Path, files: dict[str, str], notes: bool = False) -> list[Finding]:
    write(folder, files)
    return lint_folder(folder, notes)


def lint_text(folder: Path, text: str, notes: bool = False) -> list[Finding]:
    return lint_files(folder, {"main.py": text}, notes)


def verdicts(findings: list[Finding]) -> list[str]:
    return sorted(f"{finding.code} {finding.level}" for finding in findings)
