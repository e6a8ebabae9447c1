"""The rows of Qt and PyTorch are held to those libraries, each in a process of its own."""

import importlib.util
import json
import sys
import textwrap

import pytest

from qlint import library

QT_HEAD = """
import json, threading
from PySide6.QtCore import QCoreApplication, QRunnable, QThread, QThreadPool, QTimer

app, seen = QCoreApplication([]), []

def note():
    seen.append("main thread" if threading.current_thread() is threading.main_thread() else "thread")
"""


def needs(package):
    return pytest.mark.skipif(not importlib.util.find_spec(package), reason=f"needs {package}")


@pytest.fixture
def answer_of(run_command, write):
    def answer_of(program):
        result = run_command(sys.executable, write("program.py", program))
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)

    return answer_of


@pytest.fixture
def seen_by_qt(answer_of):
    return lambda body: answer_of(f"{QT_HEAD}{textwrap.dedent(body)}\nprint(json.dumps(seen))\n")


@needs("PySide6")
def test_a_qthread_is_a_thread_under_other_names(seen_by_qt):
    row = library.BY_PACKAGE["PySide6"].rows["PySide6.QtCore.QThread"]
    called = {ours: theirs for theirs, ours in row.renames.items()}
    seen = seen_by_qt(f"""
        class Worker(QThread):
            def run(self):
                while not self.{called["is_set"]}():
                    self.yieldCurrentThread()
                note()

        worker = Worker()
        worker.start()
        seen.append(worker.{called["is_alive"]}())
        worker.{called["set"]}()
        worker.{called["join"]}()
        seen.append(worker.{called["is_alive"]}())
    """)
    assert seen == [True, row.kind, False]


@needs("PySide6")
@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("singleShot", "QTimer.singleShot(0, slot)"),
        ("timeout.connect", "timer = QTimer(singleShot=True); timer.timeout.connect(slot); timer.start(0)"),
    ],
)
def test_a_qtimer_calls_back_where_its_row_says(seen_by_qt, name, body):
    row = library.BY_PACKAGE["PySide6"].rows[f"PySide6.QtCore.QTimer.{name}"]
    assert seen_by_qt(f"def slot():\n note()\n app.quit()\n{body}\napp.exec()") == [row.where]


@needs("PySide6")
def test_a_qrunnable_runs_where_its_row_says(seen_by_qt):
    seen = seen_by_qt("""
        class Job(QRunnable):
            def run(self):
                note()

        pool = QThreadPool()
        pool.start(Job())
        pool.waitForDone()
    """)
    assert seen == [library.BY_PACKAGE["PySide6"].hooks["QRunnable.run"]]


@needs("torch")
def test_torch_spawns_numbered_copies_and_joins_them(answer_of):
    row = library.BY_PACKAGE["torch"].rows["torch.multiprocessing.spawn"]
    program = f"""
        import json, multiprocessing, torch.multiprocessing

        def work(rank, results):
            results.put([rank, multiprocessing.get_start_method()])

        if __name__ == "__main__":
            results = torch.multiprocessing.get_context("spawn").SimpleQueue()
            torch.multiprocessing.spawn(work, (results,), {row.copies}=2)
            assert not multiprocessing.active_children()
            print(json.dumps(sorted([results.get(), results.get()])))
    """
    assert answer_of(textwrap.dedent(program)) == [[0, row.start_method], [1, row.start_method]]
