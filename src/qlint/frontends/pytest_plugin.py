"""The pytest plugin's options. Every pytest run loads this, so it imports nothing until it is asked for."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pytest

_HELP = "fail a deadlocked test at once, and say who waits for what and why"


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("qlint")
    group.addoption("--qlint", action="store_true", default=None, help=_HELP)
    group.addoption("--no-qlint", action="store_false", dest="qlint", help="override `qlint = true`")
    parser.addini("qlint", _HELP, type="bool", default=False)


def pytest_configure(config: pytest.Config) -> None:
    chosen = config.getoption("qlint")
    if config.getini("qlint") if chosen is None else chosen:
        from qlint.runtime.testing import Plugin

        config.pluginmanager.register(Plugin(config), "qlint-deadlocks")
