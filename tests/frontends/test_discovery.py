"""Which files are found below a folder."""

import os
import sys
from pathlib import Path

import pytest

from qlint.project.walk import python_files


def found(folder):
    return [Path(path).relative_to(folder).as_posix() for path in python_files(str(folder))]


def test_only_the_projects_own_python_files(write, tmp_path):
    write(".gitignore", "generated/\n")
    for name in ("b.py", "a/gui.pyw", "notes.txt", "generated/x.py", ".tox/x.py", "lib/site-packages/x.py"):
        write(name)
    for name in ("env/pyvenv.cfg", "env/bin/x.py", "conda/conda-meta/history", "conda/x.py", "envoy/c.py"):
        write(name)
    assert found(tmp_path) == ["a/gui.pyw", "b.py", "envoy/c.py"]


def test_ignore_files_count_up_to_the_root_of_the_repository(write, tmp_path):
    write(".gitignore", "*\n")
    write("repository/.git/HEAD")
    write("repository/.gitignore", "*_pb2.py\n")
    write("repository/src/a.py")
    write("repository/src/a_pb2.py")
    assert found(tmp_path / "repository/src") == ["a.py"]


def test_a_package_inside_an_environment_can_be_named(write, tmp_path):
    write(".git/HEAD")
    write(".venv/pyvenv.cfg")
    write(".venv/.gitignore", "*\n")
    module = write(".venv/lib/site-packages/package/a.py")
    assert found(module.parent) == ["a.py"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs links, pipes and file names of any bytes")
def test_odd_entries_are_passed_over(write, tmp_path):
    write("z.py")
    write(os.fsdecode(b"\xff.py"))
    os.mkfifo(tmp_path / "pipe.py")
    (tmp_path / "folder.py").mkdir()
    for link, target in {
        "loop": ".",
        "broken.py": "nowhere",
        "self.py": "self.py",
        "link.py": "z.py",
    }.items():
        (tmp_path / link).symlink_to(target)
    assert found(tmp_path) == ["link.py", "z.py"]


def test_a_folder_that_cannot_be_listed_is_reported(tmp_path):
    errors = []
    assert python_files(str(tmp_path / "gone"), errors.append) == []
    [error] = errors
    assert "gone" in str(error)


@pytest.mark.parametrize("pattern", ["*", "build/", "build/*", "build/**"])
def test_a_named_folder_is_linted_though_git_ignores_it(flagged, write, pool, pattern):
    write(".git/HEAD")
    write(".gitignore", pattern)
    write("build/.gitignore", "old.py")
    write("build/old.py", pool)
    write("build/app/pool.py", pool)
    assert flagged("build") == ["build/app/pool.py"]


def test_a_folder_whose_files_are_all_skipped_says_so(run_qlint, write, pool):
    write("build/.gitignore", "*")
    write("build/pool.py", pool)
    assert run_qlint("build").stderr.startswith("qlint: build: every Python file in it is excluded, ignored")
