"""Fetches the pinned packages. Only their `.py` files are unpacked, and none of it is run."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

HOME = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "qlint-bench", "wheels")

_DOWNLOAD = ("download", "--quiet", "--no-deps", "--only-binary=:all:", "--ignore-requires-python")


def pins_in(listing: Path) -> dict[str, str]:
    return {pin.partition("==")[0]: pin for pin in listing.read_text().split()}


PINS = pins_in(Path(__file__).with_name("packages.txt"))


def unpack(name: str, pins: dict[str, str] = PINS) -> Path:
    folder = HOME / pins[name].replace("==", "-")
    if not folder.is_dir():
        print(f"fetching {pins[name]}", file=sys.stderr)
        HOME.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=HOME) as draft:
            subprocess.run([sys.executable, "-m", "pip", *_DOWNLOAD, "--dest", draft, pins[name]], check=True)
            [wheel] = Path(draft).iterdir()
            sources = Path(draft, "sources")
            with zipfile.ZipFile(wheel) as archive:
                archive.extractall(sources, [entry for entry in archive.namelist() if entry.endswith(".py")])
            sources.rename(folder)  # last, so that an interrupted fetch leaves no half of a package
    return folder
