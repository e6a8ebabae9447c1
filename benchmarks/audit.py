"""Repeats a blind audit, and lists what was added or removed since: python -m benchmarks.audit [ROUND]"""

from __future__ import annotations

import csv
import json
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from benchmarks.packages import pins_in, unpack

ROUNDS = Path(__file__).with_name("audits")
_QLINT = (sys.executable, "-P", "-m", "qlint", "--no-cache", "--format", "json", ".")


class Site(NamedTuple):
    package: str
    path: str
    line: int
    rule: str

    def __str__(self) -> str:
        return f"{self.package} {self.path}:{self.line} {self.rule}"


class Verdict(NamedTuple):
    level: str
    is_real: bool


def verdicts_in(table: Path) -> dict[Site, Verdict]:
    with table.open(encoding="utf-8", newline="") as rows:
        return {
            Site(row["package"], row["path"], int(row["line"]), row["rule"]): Verdict(
                row["level"], row["verdict"] == "real"
            )
            for row in csv.DictReader(rows, delimiter="\t", quoting=csv.QUOTE_NONE)
        }


def failing_findings(package: str, folder: Path) -> dict[Site, str]:
    """Each with its level."""
    report = subprocess.run(
        _QLINT, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, check=False
    )
    return {
        Site(package, finding["path"], finding["line"], finding["rule"]): finding["level"]
        for finding in json.loads(report.stdout)
        if finding["level"] != "note"
    }


def compare(judged: dict[Site, Verdict], later: dict[Site, Verdict], found: dict[Site, str]) -> list[str]:
    """`later` judges findings that the round itself did not have."""
    known = later | judged
    today = {site: Verdict(level, known[site].is_real) for site, level in found.items() if site in known}
    return [
        *(f"added    {site}: {_label(later.get(site))}" for site in found if site not in judged),
        *(f"removed  {site}: {_label(verdict)}" for site, verdict in judged.items() if site not in found),
        f"as judged: {_figures(judged)}",
        f"today:     {_figures(today)}, and {len(found) - len(today)} not judged",
    ]


def _label(verdict: Verdict | None) -> str:
    return "not judged" if verdict is None else "REAL" if verdict.is_real else "not real"


def _figures(verdicts: dict[Site, Verdict]) -> str:
    real = [verdict.is_real for verdict in verdicts.values()]
    errors = [verdict.is_real for verdict in verdicts.values() if verdict.level == "error"]
    return f"{sum(real)} of {len(real)} findings real, {sum(errors)} of {len(errors)} errors"


def main(rounds: list[str]) -> None:
    for folder in [ROUNDS / name for name in rounds] or sorted(ROUNDS.iterdir(), key=lambda r: int(r.name)):
        pins = pins_in(folder / "packages.txt")
        found: dict[Site, str] = {}
        for package in pins:
            found |= failing_findings(package, unpack(package, pins))
        failing = {site.package for site in found}
        print(f"round {folder.name}: {len(failing)} of {len(pins)} packages fail the run")
        later = verdicts_in(added) if (added := folder / "added.tsv").exists() else {}
        print(*compare(verdicts_in(folder / "verdicts.tsv"), later, found), sep="\n", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
