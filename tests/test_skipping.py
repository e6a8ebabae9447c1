"""No shortcut changes a finding, and neither does the company or the order in which a file is linted."""

import sys
from pathlib import Path

import pytest

from benchmarks.real_runs import copy_of, programs_in
from qlint.analysis.session import Session
from qlint.catalogue import fixtures_folder
from qlint.filtering.settings import Settings
from qlint.linting.lint import lint

FOLDERS = [fixtures_folder(), *sorted((Path(__file__).parent / "analysis" / "cases").glob("[a-z]*/"))]


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_findings_are_the_same_without_skipping_in_reverse_and_alone(run_command, tmp_path, folder):
    # Where they are, the cases would count as tests, which have no say in each other's findings.
    copies = [copy_of(path, tmp_path / str(number)).parent for number, path in enumerate(programs_in(folder))]
    assert copies
    command = (sys.executable, "-m", "benchmarks.same_findings", *copies)
    result = run_command(*command, cwd=Path(__file__).parent.parent)
    assert (result.stdout, result.stderr) == ("0 differences\n", "")


def test_a_fixture_in_a_package_gets_the_same_verdicts_without_skipping(write):
    def verdicts(path, skipping):
        return {(f.code, f.level, f.span.line) for f in Session(skipping=skipping).analyse(path) or ()}

    for number, fixture in enumerate(sorted(Path(fixtures_folder()).glob("*/broken_*.py"))):
        write(f"{number}/app/__init__.py", "")
        path = str(write(f"{number}/app/main.py", fixture.read_text()))
        assert verdicts(path, True) == verdicts(path, False), fixture


@pytest.mark.parametrize("skipping", [True, False])
def test_only_skipping_leaves_a_plain_file_unparsed(write, skipping):
    outcome = lint(Session(skipping=skipping), str(write("plain.py", "def broken(:\n")), Settings())
    assert (outcome.failure is None) == skipping


def test_a_queue_type_does_not_carry_over_to_the_next_file(write, inbox):
    write("mail.py", "class Box:\n    pass\n")
    path = str(write("a.py", inbox.replace("queue.Queue", "mail.Box").replace("queue", "mail")))
    session, typed = Session(), Settings(own_rows={"mail.Box": "queue.Queue"})
    outcomes = [lint(session, path, settings) for settings in (Settings(), typed, Settings())]
    assert [len(outcome.findings) for outcome in outcomes] == [0, 1, 0]


def test_unsaved_text_reaches_the_files_that_import_it(write, pool):
    write("sizes.py", "WORKERS = 4\n")
    path = str(write("pool.py", "from sizes import WORKERS\n" + pool.replace("range(4)", "range(WORKERS)")))
    session = Session()
    assert [finding.code for finding in lint(session, path, Settings()).findings] == ["QL301"]
    lint(session, path.replace("pool.py", "sizes.py"), Settings(), "WORKERS = 1\n")
    assert lint(session, path, Settings()).findings == ()
