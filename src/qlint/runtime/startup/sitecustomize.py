"""Starts the probe. With this folder on PYTHONPATH, every Python process of a program runs it first.

Any Python may be asked to, so this file keeps to syntax that old ones can read.
"""

import os
import sys

_HERE = os.path.dirname(os.path.abspath(__file__))
_OLDEST_PYTHON = (3, 11)


def _start_probe() -> None:
    import importlib.util

    # Under a name of its own, so that the program can import any qlint, or none.
    package = os.path.join(os.path.dirname(_HERE), "probe", "__init__.py")
    spec = importlib.util.spec_from_file_location("_qlint_probe", package)
    assert spec is not None
    sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    importlib.import_module("_qlint_probe.sampler").install()


def _start_probe_unseen() -> None:
    """The probe gets the standard library's `json`, and the program then gets its own, if it has one."""
    search_path, modules = sys.path[:], set(sys.modules)
    own = {os.path.abspath(entry) for entry in os.environ.get("PYTHONPATH", "").split(os.pathsep)}
    standard = os.path.dirname(os.path.abspath(os.__file__))
    sys.path[:] = [entry for entry in search_path if entry not in own or entry.startswith(standard)]
    try:
        _start_probe()
    finally:
        sys.path[:] = search_path
        for name in set(sys.modules) - modules:
            del sys.modules[name]


def _run_the_shadowed_sitecustomize() -> None:
    sys.path[:] = [entry for entry in sys.path if os.path.abspath(entry) != _HERE]
    this_module = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ImportError as error:
        if error.name != __name__:
            raise
        sys.modules[__name__] = this_module


if sys.version_info >= _OLDEST_PYTHON:
    _start_probe_unseen()
_run_the_shadowed_sitecustomize()
