"""A hazard in code that a package neither calls nor offers is a note."""

import pytest
from linting import lint_files, verdicts

STORE = """
import threading

class Store:
    def __init__(self):
        self._lock = threading.Lock()

    def size(self):
        with self._lock:
            return 0

    def summary(self):
        with self._lock:
            return self.size()

def helper():
    pass
"""
USES_HELPER = "from app.store import helper\n"
USES_STORE = "from app.store import Store\nstore = Store()\n"
OFFERS_ANOTHER = {"app/__init__.py": "from .other import x\n", "app/other.py": "x = 1\n"}


@pytest.mark.parametrize(
    ("files", "level"),
    [
        pytest.param({}, "warning", id="a module for its users"),
        pytest.param({"app/__init__.py": "from .store import Store"}, "warning", id="exported"),
        pytest.param({"app/__init__.py": "from .store import *"}, "warning", id="exported by a star"),
        pytest.param({"app/user.py": USES_HELPER}, "note", id="a class that nothing names"),
        pytest.param({"app/user.py": USES_STORE}, "note", id="a method that nothing names"),
        pytest.param({"app/user.py": USES_STORE, "app/view.py": "x.summary()"}, "warning", id="called"),
        pytest.param(
            {"app/user.py": USES_HELPER, "app/view.py": "import app\napp.store.Store().summary()"},
            "warning",
            id="reached through its package",
        ),
        pytest.param(OFFERS_ANOTHER, "note", id="a module that its package leaves out"),
        pytest.param(OFFERS_ANOTHER | {"app/plugins.py": "load('app.store')"}, "warning", id="a plug-in"),
    ],
)
def test_the_level_follows_the_use(tmp_path, files, level):
    found = lint_files(tmp_path, {"app/__init__.py": "", "app/store.py": STORE} | files, notes=True)
    assert verdicts(found) == [f"QL607 {level}"]


def test_a_private_method_of_an_exported_class_needs_a_caller(tmp_path):
    files = {"app/__init__.py": "from .store import Store", "app/store.py": STORE.replace("summary", "_sum")}
    assert verdicts(lint_files(tmp_path, files, notes=True)) == ["QL607 note"]


DROPPED_PUT = """
import asyncio

class Feed:
    def __init__(self):
        self._news = asyncio.Queue(9)

    def _publish(self, item):
        self._news.put(item)
"""


@pytest.mark.parametrize(("name", "level"), [("feed", "error"), ("_feed", "note"), ("feed-old", "note")])
def test_a_wrong_call_counts_unless_its_module_is_unused(tmp_path, name, level):
    found = lint_files(tmp_path, {"app/__init__.py": "", f"app/{name}.py": DROPPED_PUT}, notes=True)
    assert verdicts(found) == [f"QL803 {level}"]


LOAN = """
import threading
IMPORT
lock = threading.Lock()

def read(path):
    lock.acquire()
    text = open(path).read()
    lock.release()
    return text
"""


@pytest.mark.parametrize(
    ("statement", "level"),
    [("from . import other", "note"), ("from app.other import x", "note"), ("import other", "warning")],
)
def test_a_package_needs_no_init_file(tmp_path, statement, level):
    files = {"app/other.py": "x = 1\n", "app/files.py": LOAN.replace("IMPORT", statement)}
    assert verdicts(lint_files(tmp_path, files, notes=True)) == [f"QL208 {level}"]
