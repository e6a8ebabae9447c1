"""SARIF 2.1.0, with what GitHub's code scanning asks for."""

from __future__ import annotations

import os
import re
from urllib.parse import quote

from qlint import __version__
from qlint.catalogue import Rule, all_rules, page
from qlint.findings import Finding, Span
from qlint.report import Report
from qlint.report.fingerprints import fingerprints
from qlint.report.json import dump
from qlint.report.text import display_path, in_file, message_with_cell, pointer

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LONGEST_DESCRIPTION = 1024


def render(report: Report) -> str:
    codes = sorted({finding.code for finding in report.findings})
    rules = [_rule(rule) for rule in all_rules() if rule.code in codes]
    problems = [{"level": "error", "message": {"text": _literal(problem)}} for problem in report.problems]
    run = {
        "tool": {"driver": {"name": "qlint", "semanticVersion": __version__, "rules": rules}},
        "invocations": [{"executionSuccessful": not problems, "toolExecutionNotifications": problems}],
        "columnKind": "unicodeCodePoints",
        "results": list(map(_result, report.findings, fingerprints(report))),
    }
    return dump({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _rule(rule: Rule) -> dict[str, object]:
    summary = rule.summary[:_LONGEST_DESCRIPTION]
    return {
        "id": rule.code,
        "name": rule.name,
        "shortDescription": {"text": summary},
        "fullDescription": {"text": summary},
        "help": {"text": f"{summary} See `qlint --explain {rule.code}`.", "markdown": page(rule.code)},
        "properties": {"tags": ["concurrency"]},
    }


def _result(finding: Finding, fingerprint: str) -> dict[str, object]:
    others = [
        (number, span, _literal(message_with_cell(span, message)))
        for number, (span, message) in enumerate(finding.related, 1)
    ]
    steps = [
        {"location": {**_location(span), "message": {"text": _literal(message_with_cell(span, message))}}}
        for span, message in finding.trace
    ]
    # GitHub shows a related location only where the message links to it.
    rows = [
        _literal(message_with_cell(finding.span, finding.message)),
        *(f"[{message}]({number})" for number, _, message in others),
        *([f"help: {_literal(finding.help)}"] if finding.help else []),
        pointer(finding),
    ]
    return {
        "ruleId": finding.code,
        "level": finding.level,
        "message": {"text": "\n".join(rows)},
        "locations": [_location(finding.span)],
        "relatedLocations": [
            {"id": number, **_location(span), "message": {"text": message}}
            for number, span, message in others
        ],
        **({"codeFlows": [{"threadFlows": [{"locations": steps}]}]} if steps else {}),
        "partialFingerprints": {"qlintSignature/v1": fingerprint},
        "properties": {"fix": finding.fix},
    }


def _location(span: Span) -> dict[str, object]:
    span = in_file(span)
    region = {
        "startLine": span.line,
        "startColumn": span.column,
        "endLine": span.end_line,
        "endColumn": span.end_column,
    }
    uri = quote(os.fsencode(display_path(span.path)))
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}


def _literal(text: str) -> str:
    """In a SARIF message, square brackets make a link and braces a placeholder."""
    return re.sub(r"[\[\]\\]", r"\\\g<0>", text).replace("{", "{{").replace("}", "}}")
