"""Closed streams, and reports that would overwrite the user's files."""

import json
import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a shell and links")

JOBS = ["", "--diff --unsafe-fixes", "--graph", "--list-rules", "--explain QL301", "--help", "--version"]
BUFFERED = {"PYTHONUNBUFFERED": ""}


@pytest.fixture
def shell(run_command, write, pool):
    write("pool.py", pool)
    return lambda words: run_command("sh", "-c", f'"$0" -m qlint {words}', sys.executable, env=BUFFERED)


@pytest.mark.parametrize("job", [*JOBS, "--fix - <pool.py", "--format json --run -m token"])
def test_closed_standard_output_is_one_line(shell, job):
    result = shell(f"{job} >&-")
    assert (result.returncode, result.stderr) == (2, "qlint: standard input or output is closed\n")


@pytest.mark.parametrize("job", ["--help", "--list-rules"])
def test_a_pipe_with_no_reader(job):
    reader, writer = os.pipe()
    os.close(reader)
    command, environment = [sys.executable, "-m", "qlint", job], {**os.environ, **BUFFERED}
    result = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, env=environment)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")


@pytest.mark.parametrize("closed", [">&-", "<&- >&- 2>&-"])
def test_a_stream_that_is_not_needed_may_be_closed(shell, tmp_path, closed):
    assert shell(f"--output-file report.txt {closed}").returncode == 1
    assert "QL301" in (tmp_path / "report.txt").read_text()


def test_closed_standard_error_leaves_the_report_clean(shell):
    assert len(json.loads(shell("--format json 2>&-").stdout)) == 1


def test_standard_error_that_fails_does_not_read_as_findings(shell):
    assert shell("--exit-zero 2</dev/null").returncode == 2


@pytest.mark.parametrize("closed", ["<&-", "</dev/null >&-"])
def test_the_language_server_with_a_closed_stream(shell, closed):
    result = shell(f"--lsp {closed}")
    assert result.returncode and "Traceback" not in result.stderr


@pytest.mark.parametrize(
    "words",
    [
        "--output-file pool.py pool.py",
        "--output-file pool.py",
        "--output-file pool.py script",
        "--output-file pool.py --diff",
        "--output-file pool.py --graph",
        "--output-file pool.py --run -m pool",
        "--output-file script script",
        "--output-file script - <script",
        "--output-file soft.txt script",
        "--output-file hard.txt pool.py",
        "--output-file hard.txt --run pool.py",
        "--output-file pyproject.toml",
        "--output-file own.toml --config own.toml",
        "--output-file accepted.json",
        "--write-baseline __init__.py",
    ],
)
def test_the_users_files_are_not_overwritten(shell, write, pool, tmp_path, words):
    write("script", pool)
    write("__init__.py")
    write("own.toml", "[tool.qlint]\n")
    write("pyproject.toml", "[tool.qlint]\nbaseline = 'accepted.json'\n")
    write("accepted.json", '{"version": 1, "findings": []}')
    (tmp_path / "soft.txt").symlink_to("pool.py")
    (tmp_path / "hard.txt").hardlink_to(tmp_path / "pool.py")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    result = shell(words)
    assert (result.returncode, "would overwrite" in result.stderr) == (2, True)
    assert {path: path.read_bytes() for path in before} == before


def test_an_earlier_report_and_a_device_are_written_to(shell, write):
    report = write("report.txt", "old")
    assert shell("--output-file report.txt").returncode == 1
    assert "QL301" in report.read_text()
    assert "QL301" in shell("--output-file /dev/stdout").stdout
