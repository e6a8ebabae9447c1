"""Files and trees that are reached through symbolic links."""

import json
import os

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs links")


@pytest.fixture
def tree(write, pool, tmp_path):
    write("deep/real/app/pool.py", pool)
    (tmp_path / "link").symlink_to("deep/real")
    (tmp_path / "alias.py").symlink_to("deep/real/app/pool.py")
    return tmp_path / "deep/real"


@pytest.mark.parametrize("name", ["alias.py", "link/app/pool.py"])
def test_git_applies_the_diff(tree, run_qlint, run_command, findings, name):
    run_command("git", "init")
    patch = run_qlint("--diff", "--unsafe-fixes", name).stdout
    applied = run_command("git", "apply", "-p0", stdin=patch)
    assert applied.returncode == 0, applied.stderr
    assert findings(name) == []


@pytest.mark.parametrize("folder", ["link", "deep/real"])
@pytest.mark.parametrize("baseline", ["link/accepted.json", "deep/real/accepted.json"])
def test_a_baseline_is_the_same_by_every_way_in(tree, run_qlint, findings, folder, baseline):
    for name in (folder, "link", "deep/real"):
        run_qlint("--write-baseline", baseline, name)
        [entry] = json.loads((tree / "accepted.json").read_text())["findings"]
        assert (entry["path"], entry["count"]) == ("app/pool.py", 1)
    for name in (folder, "alias.py"):
        assert findings("--baseline", baseline, name) == []
    (tree / "app/pool.py").unlink()
    assert "1 stale" in run_qlint("--baseline", baseline, folder).stderr


def test_a_link_inside_the_tree_stays_in_the_entry(tree, run_qlint, findings, tmp_path):
    run_qlint("--write-baseline", "accepted.json", "link")
    assert '"link/app/pool.py"' in (tmp_path / "accepted.json").read_text()
    assert findings("--baseline", "accepted.json", "deep") == []
