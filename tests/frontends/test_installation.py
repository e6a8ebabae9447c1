"""qlint installed outside the checkout: from a wheel, from a git URL, and by pre-commit."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from qlint.catalogue import page

pytestmark = [pytest.mark.installs, pytest.mark.timeout(600)]

CHECKOUT = Path(__file__).parents[2]
SCRIPTS = "Scripts" if os.name == "nt" else "bin"
# With the checkout on the path, an incomplete installation would still work.
ISOLATED = {"PYTHONPATH": ""}


@pytest.fixture
def succeed(run_command):
    def succeed(*command, **options):
        result = run_command(*command, env=ISOLATED, **options)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    return succeed


@pytest.fixture
def repository(tmp_path_factory, succeed):
    """A git repository of the checkout as it stands, with any uncommitted work."""
    folder = tmp_path_factory.mktemp("repository")
    for name in ("src", "fixtures"):
        shutil.copytree(CHECKOUT / name, folder / name)
    for name in ("pyproject.toml", "README.md", ".gitignore", ".pre-commit-hooks.yaml"):
        shutil.copy(CHECKOUT / name, folder)
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    succeed("git", "init", cwd=folder)
    succeed("git", "add", ".", cwd=folder)
    succeed("git", *author, "commit", "--no-gpg-sign", "--message", "Snapshot", cwd=folder)
    return folder


@pytest.fixture
def wheel(repository, succeed):
    # `build` makes the wheel from the source archive, so this checks both.
    succeed(sys.executable, "-m", "build", repository)
    [wheel] = repository.glob("dist/*.whl")
    return wheel


@pytest.fixture
def git_url(repository):
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("source", ["wheel", "git_url"])
def test_an_installed_copy_lints_explains_and_confirms(
    source, request, tmp_path, succeed, run_command, write, pool
):
    scripts = tmp_path / "environment" / SCRIPTS
    succeed(sys.executable, "-m", "venv", scripts.parent)
    succeed(scripts / "python", "-m", "pip", "install", request.getfixturevalue(source))
    write("pool.py", pool)

    result = run_command(scripts / "qlint", env=ISOLATED)
    assert result.stdout.startswith("pool.py:18:5: QL301 error: ")
    assert (result.returncode, result.stderr) == (1, "1 error. 1 file read, 1 analysed.\n")
    assert succeed(scripts / "qlint", "--explain", "QL301") == page("QL301")
    without_extra = run_command(scripts / "qlint", "--lsp", env=ISOLATED)
    assert (without_extra.returncode, "`lsp` extra" in without_extra.stderr) == (2, True)
    assert "too-few-sentinels" in succeed(scripts / "qlint", "--confirm", "QL301")


@pytest.mark.parametrize(("workers", "status", "verdict"), [(4, 1, "Failed"), (1, 0, "Passed")])
def test_pre_commit_hook(
    workers, status, verdict, repository, tmp_path_factory, succeed, run_command, write, pool, notebook
):
    program = pool.replace("range(4)", f"range({workers})")
    write("pool.py", program)
    write("script", "#!/usr/bin/env python3\n" + program).chmod(0o755)
    write("study.ipynb", notebook(program))
    write("notes.txt", pool)
    write("vendor/pool.py", pool)
    write("pyproject.toml", "[tool.qlint]\nexclude = ['vendor']\n")
    succeed("git", "init")
    succeed("git", "add", ".")

    environment = {**ISOLATED, "PRE_COMMIT_HOME": str(tmp_path_factory.mktemp("pre-commit"))}
    result = run_command(sys.executable, "-m", "pre_commit", "try-repo", repository, "qlint", env=environment)
    assert (result.returncode, verdict in result.stdout) == (status, True), result.stdout + result.stderr
    flagged = [line.split(":")[0] for line in result.stdout.splitlines() if "QL301 error" in line]
    assert sorted(flagged) == (["pool.py", "script", "study.ipynb"] if status else [])


def test_pre_commit_fix_hook(repository, tmp_path_factory, succeed, run_command, write):
    path = write("worker.py", (CHECKOUT / "fixtures/missing-task-done/broken_continue.py").read_bytes())
    succeed("git", "init")
    succeed("git", "add", ".")

    environment = {**ISOLATED, "PRE_COMMIT_HOME": str(tmp_path_factory.mktemp("pre-commit"))}
    result = run_command(
        sys.executable, "-m", "pre_commit", "try-repo", repository, "qlint-fix", env=environment
    )
    assert (result.returncode, "files were modified" in result.stdout) == (1, True), (
        result.stdout + result.stderr
    )
    assert "lines.task_done()\n            continue" in path.read_text()


def test_the_hooks_install_where_the_default_python_is_too_old(
    repository, tmp_path_factory, succeed, run_command, write, pool
):
    commit = succeed("git", "rev-parse", "HEAD", cwd=repository).strip()
    write("pool.py", pool)
    write(
        ".pre-commit-config.yaml",
        "default_language_version: {python: python3.10}\n"
        f"repos: [{{repo: '{repository}', rev: '{commit}', hooks: [{{id: qlint}}, {{id: qlint-fix}}]}}]\n",
    )
    succeed("git", "init")
    succeed("git", "add", ".")

    environment = {**ISOLATED, "PRE_COMMIT_HOME": str(tmp_path_factory.mktemp("pre-commit"))}
    result = run_command(sys.executable, "-m", "pre_commit", "run", env=environment)
    assert result.stdout.count("QL301 error") == 2, result.stdout + result.stderr
