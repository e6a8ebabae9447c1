"""Starts the probe. With this folder on PYTHONPATH, every Python process of a program runs it first."""

import importlib
import importlib.util
import os
import sys

_HERE = os.path.dirname(os.path.abspath(__file__))


def _start_probe() -> None:
    # Under a name of its own, so that the program can import any qlint, or none.
    package = os.path.join(os.path.dirname(_HERE), "probe", "__init__.py")
    spec = importlib.util.spec_from_file_location("_qlint_probe", package)
    assert spec is not None
    sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    importlib.import_module("_qlint_probe.sampler").install()


def _run_the_shadowed_sitecustomize() -> None:
    sys.path[:] = [entry for entry in sys.path if os.path.abspath(entry) != _HERE]
    this_module = sys.modules.pop(__name__)
    if importlib.util.find_spec(__name__) is None:
        sys.modules[__name__] = this_module
    else:
        importlib.import_module(__name__)


_start_probe()
_run_the_shadowed_sitecustomize()
