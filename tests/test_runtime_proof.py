"""The harness accepts the declared symptom and nothing else."""

import shutil
import sys
from textwrap import dedent

import pytest

from qlint.catalogue import fixtures_folder
from qlint.runtime import fixture as fixture_module
from qlint.runtime import kernel
from qlint.runtime.fixture import FixtureError, Hang, Raise, read_fixture
from qlint.runtime.run_check import check_run

IMPORTS = "import multiprocessing, queue, sys, threading, time\n"
SLOW_PRODUCER = "q = queue.Queue()\nthreading.Timer(600, q.put, [1]).start()\nq.get()  # hangs"


@pytest.fixture
def fixture_of(tmp_path):
    def fixture_of(source, name="broken_case.py"):
        path = tmp_path / name
        path.write_text(IMPORTS + dedent(source), encoding="utf-8")
        return read_fixture(path)

    return fixture_of


def test_declarations_are_read_from_comments_only(fixture_of):
    fixture = fixture_of("""\
        a = "# hangs"  # hangs on to it
        b()  # hangs: 2 waiters
        c()  # raises: TypeError  # flagged: QL501
        d()  # fails: lost 3 items
        # raises: PicklingError
        # hangs at exit
        # needs: Python 3.13
    """)
    assert fixture.hangs == [Hang(3, 2), Hang(None)]
    assert fixture.raises == [
        Raise(4, "TypeError"),
        Raise(5, "AssertionError", "lost 3 items"),
        Raise(None, "PicklingError"),
    ]
    assert (fixture.flags, fixture.needs_python) == ([("QL501", 4)], (3, 13))


@pytest.mark.parametrize(
    ("name", "source", "complaint"),
    [
        ("broken_case.py", "pass  # flagged: QL101", "must declare its symptom"),
        ("broken_case.py", "pass  # hangs: often", "broken_case.py:2: cannot read"),
        ("broken_case.py", "# hangs", "cannot read"),
        ("fixed_case.py", "# needs: anyoi", "cannot read"),
        ("fixed_case.py", "pass  # hangs", "only a broken program"),
    ],
)
def test_a_senseless_declaration_is_refused(fixture_of, name, source, complaint):
    with pytest.raises(FixtureError, match=complaint):
        fixture_of(source, name)


def test_a_fixture_for_a_later_python_is_skipped(fixture_of):
    assert check_run(fixture_of("# needs: Python 3.99\npass  # hangs")) == ("skipped", ("needs Python 3.99",))
    assert check_run(fixture_of("# needs: Python 3.11", "fixed_case.py")).result == "confirmed"


def test_a_fixture_is_skipped_only_for_the_libraries_that_are_missing(fixture_of, monkeypatch):
    pytest.importorskip("anyio")
    fixture = fixture_of("# needs: anyio  # needs: trio\nimport anyio", "fixed_case.py")
    monkeypatch.setitem(sys.modules, "trio", None)
    assert check_run(fixture) == ("skipped", ("needs trio",))
    assert check_run(fixture_of("# needs: anyio\nimport anyio", "fixed_case.py")).result == "confirmed"


def test_confirm_lints_and_lists_what_it_cannot_run(monkeypatch, capsys):
    from qlint.runtime.confirm import confirm

    for library in ("anyio", "trio"):
        monkeypatch.setitem(sys.modules, library, None)
    assert confirm(["QL309"]) == 0
    printed = capsys.readouterr().out
    assert printed.count("flagged at line") == 6
    assert "0 confirmed, 0 failed, 12 skipped" in printed
    for library in ("anyio", "trio"):
        listed = printed.split(f"since each needs {library}:\n")[1].splitlines()[:6]
        programs = fixtures_folder().glob(f"unclosed-stream/*_{library}_*.py")
        assert set(listed) == {f"  unclosed-stream/{path.name}" for path in programs}


@pytest.mark.parametrize(
    ("marks", "result"), [(("  # hangs", ""), "confirmed"), (("", "  # hangs"), "failed")]
)
def test_a_wait_inside_a_library_is_at_the_innermost_line_of_the_fixture(fixture_of, marks, result):
    pytest.importorskip("anyio")
    source = """\
        import anyio  # needs: anyio
        async def wait():
            await anyio.Event().wait(){}
        async def main():
            await wait(){}
        anyio.run(main)
    """
    assert check_run(fixture_of(source.format(*marks))).result == result


@pytest.mark.parametrize("source", ["time.sleep(600)  # hangs", SLOW_PRODUCER])
def test_a_slow_program_is_rejected(fixture_of, source):
    verdict = check_run(fixture_of(source), timeout=1)
    assert verdict.result == "failed"
    assert "times out" in verdict.details[0]


@pytest.mark.parametrize(
    ("source", "objection"),
    [
        ("pass  # hangs", "expected a hang"),
        ("queue.Queue().gte()  # hangs", "did not expect that AttributeError"),
        ("queue.Queue().get()\nqueue.Queue().get()  # hangs", "blocked at line 3"),
        ("queue.Queue().get()  # hangs: 2 waiters", "with 2 blocked"),
        ("queue.Queue().get()\n# hangs at exit", "blocked at exit"),
        ("threading.Thread(target=lambda: typo).start()\nqueue.Queue().get()  # hangs", "that NameError"),
        ("int('x')  # raises: TypeError", "expected TypeError at line 2"),
        ("int('x')\nint('y')  # raises: ValueError", "expected ValueError at line 3"),
        ("sys.exit(1)  # raises: ValueError", "expected ValueError"),
        ("assert False, 'lost 2'  # fails: lost 3", "expected AssertionError at line 2: lost 3"),
        ("threading.Thread(target=lambda: 1 / 0).start()  # raises: ZeroDivisionError", "non-zero status"),
    ],
)
def test_a_broken_program_that_fails_in_another_way_is_rejected(fixture_of, source, objection):
    verdict = check_run(fixture_of(source))
    assert verdict.result == "failed"
    assert objection in "\n".join(verdict.details)


@pytest.mark.parametrize("source", ["assert 1 == 2", "threading.Thread(target=lambda: 1 / 0).start()"])
def test_a_fixed_program_with_an_error_is_rejected(fixture_of, source, monkeypatch):
    monkeypatch.setenv("PYTHONOPTIMIZE", "1")
    assert check_run(fixture_of(source, "fixed_case.py")).result == "failed"


def test_an_exception_with_no_line_of_the_program_can_be_declared(fixture_of):
    fixture = fixture_of("""
        jobs = multiprocessing.JoinableQueue()
        jobs.put(threading.Lock())
        # raises: TypeError
        jobs.join()  # hangs
    """)
    assert check_run(fixture).result == "confirmed"


@pytest.mark.parametrize("name", ["broken_at_exit.py", "broken_tasks.py", "broken_processes.py"])
def test_without_proc_a_hang_is_proved_at_the_timeout(monkeypatch, name):
    monkeypatch.setattr(kernel, "is_available", lambda: False)
    verdict = check_run(read_fixture(fixtures_folder() / "too-few-sentinels" / name))
    assert verdict.result == "confirmed", verdict.details


def test_without_proc_a_slow_child_is_still_rejected(fixture_of, monkeypatch):
    monkeypatch.setattr(kernel, "is_available", lambda: False)
    fixture = fixture_of("""
        if __name__ == "__main__":
            process = multiprocessing.Process(target=time.sleep, args=(600,))
            process.start()
            process.join()  # hangs
    """)
    verdict = check_run(fixture)
    assert verdict.result == "failed"
    assert "times out" in verdict.details[0]


def test_confirm_prints_the_finding_and_the_hang(capsys):
    from qlint.runtime.confirm import confirm

    status = confirm(["too-few-sentinels"])
    printed = capsys.readouterr().out
    assert status == 0, printed
    assert "QL301 error" in printed
    assert "hangs: 2 threads in Queue.get() at broken_threads.py" in printed
    assert "fixed_threads.py: confirmed" in printed
    assert "QL101" not in printed


def test_confirm_fails_when_a_proof_does_and_prints_only_text(tmp_path, monkeypatch, capsys):
    from qlint.runtime.confirm import confirm

    folder = tmp_path / "too-few-sentinels"
    folder.mkdir()
    shutil.copy(fixtures_folder() / folder.name / "fixed_threads.py", folder)
    (folder / "broken_threads.py").write_text('raise ValueError("\\x1b[2J")  # hangs')
    monkeypatch.setattr(fixture_module, "fixtures_folder", lambda: tmp_path)
    assert confirm(["QL301"]) == 1
    printed = capsys.readouterr().out
    assert "1 confirmed, 1 failed" in printed
    assert "\\x1b[2J" in printed
    assert "\x1b" not in printed


def test_confirm_refuses_an_unknown_rule(capsys):
    from qlint.runtime.confirm import confirm

    assert confirm(["too-few-sentinel"]) == 2
    assert "did you mean QL301" in capsys.readouterr().err
