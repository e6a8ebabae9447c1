"""Works out each file's settings from the nearest configuration and the flags."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from qlint.filtering.settings import Settings
from qlint.findings import Level, Signature
from qlint.project.config import PYPROJECT, Config, ConfigError, oldest_python, read_config
from qlint.project.globs import Globs

if TYPE_CHECKING:
    from qlint.project.baseline import Baseline


class Flags(NamedTuple):
    """What a front end sets over the configuration. None leaves a key as it is. Paths are absolute."""

    config: str | None = None
    select: frozenset[str] | None = None
    ignore: frozenset[str] = frozenset()
    min_level: Level | None = None
    fail_on: Level | None = None
    strict: bool | None = None
    exclude: Globs | None = None
    baseline: str | None = None
    honour_baseline: bool = True
    honour_noqa: bool = True


class Configuration:
    """Reads each configuration and baseline file once. Every method can raise ConfigError."""

    def __init__(self, flags: Flags) -> None:
        self._flags = flags
        self._by_folder: dict[str, Config] = {}
        self._pythons: dict[str, tuple[int, int] | None] = {}
        self._real_folder: Callable[[str], str] = cache(os.path.realpath)
        self._settings_in: Callable[[str], Settings] = cache(self._work_out_settings)
        self.baselines: dict[str, Baseline] = {}  # those read so far, with files by their identity
        self._named = self._load(flags.config) if flags.config else None
        if flags.config and not self._named:
            raise ConfigError(flags.config, "it has no [tool.qlint] table")

    def config(self, folder: str) -> Config:
        """The nearest `[tool.qlint]` table at or above a folder, with the flags applied."""
        if self._named:
            return self._named
        if folder not in self._by_folder:
            path, parent = os.path.join(folder, PYPROJECT), os.path.dirname(folder)
            config = self._load(path) if os.path.isfile(path) else None
            if not config:
                config = self._with_flags(Config()) if parent == folder else self.config(parent)
            self._by_folder[folder] = config
        return self._by_folder[folder]

    def settings(self, path: str) -> Settings:
        folder = os.path.dirname(path)
        config, settings = self.config(folder), self._settings_in(folder)
        if not (config.per_file_ignores or config.baseline):
            return settings
        ignored_here = (codes for globs, codes in config.per_file_ignores if globs.match(path))
        return settings._replace(
            ignore=config.ignore.union(*ignored_here), baseline=self._accepted(config, path)
        )

    def _work_out_settings(self, folder: str) -> Settings:
        config = self.config(folder)
        return Settings(
            select=config.select,
            ignore=config.ignore,
            min_level=config.min_level,
            fail_on=config.fail_on,
            strict=config.strict,
            honour_noqa=self._flags.honour_noqa,
            own_rows=config.own_rows,
            python=config.target_version or self._oldest_python(folder),
        )

    def _accepted(self, config: Config, path: str) -> Sequence[Signature]:
        if not (baseline := self.baseline(config)):
            return ()
        folder, name = os.path.split(path)
        entries = baseline.get(os.path.join(self._real_folder(folder), name), ())
        return baseline.get(os.path.realpath(path), ()) if not entries and os.path.islink(path) else entries

    def _oldest_python(self, folder: str) -> tuple[int, int] | None:
        """That of the nearest project."""
        if folder not in self._pythons:
            path, parent = os.path.join(folder, PYPROJECT), os.path.dirname(folder)
            is_last = os.path.isfile(path) or parent == folder or os.path.basename(folder) == "site-packages"
            self._pythons[folder] = oldest_python(path) if is_last else self._oldest_python(parent)
        return self._pythons[folder]

    def baseline(self, config: Config) -> Baseline:
        if not (config.baseline and self._flags.honour_baseline):
            return {}
        if config.baseline not in self.baselines:
            from qlint.project.baseline import identity, read_baseline

            stored = read_baseline(config.baseline)
            self.baselines[config.baseline] = {identity(file): stored[file] for file in stored}
        return self.baselines[config.baseline]

    def excludes(self, path: str, root: str, below: str = "") -> bool:
        """Whether the path's own configuration excludes it, or that of `root`, where the run starts.

        The folder `below` was named outright, so a pattern that picks it or a parent does not count.
        """
        folders = [root] if path.startswith(root + os.sep) else []
        configs = map(self.config, [*folders, os.path.dirname(path)])  # lazily: an excluded one is not read
        return any(config.exclude and config.exclude.match(path, below) for config in configs)

    def _load(self, path: str) -> Config | None:
        config = read_config(path)
        return config and self._with_flags(config)

    def _with_flags(self, config: Config) -> Config:
        flags = self._flags
        given: dict[str, Any] = {
            key: value
            for key in ("select", "min_level", "fail_on", "strict", "exclude", "baseline")
            if (value := getattr(flags, key)) is not None
        }
        # As in ruff, selecting starts afresh, while ignoring adds to what the file ignores.
        ignore = flags.ignore | config.ignore if flags.select is None else flags.ignore
        return config._replace(ignore=ignore, **given)
