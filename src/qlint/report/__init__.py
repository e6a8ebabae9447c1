"""Turns findings into text, with a module for each format."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import NamedTuple

from qlint.findings import Finding

FORMATS = ("full", "concise", "json", "sarif", "github", "gitlab")


class Report(NamedTuple):
    findings: Sequence[Finding]  # in the order to show them
    sources: Mapping[str, str]  # the text of each file with findings, by absolute path
    colour: bool = False
    problems: Sequence[str] = ()  # what could not be analysed, a line each


def render(report: Report, format_name: str) -> str:
    text: str = import_module(f"{__name__}.{format_name}").render(report)
    return text
