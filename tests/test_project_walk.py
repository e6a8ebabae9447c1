"""A tree outside git is walked by a shortcut, which must find what the full walker finds."""

import os

import pytest

from qlint.project.walk import python_files


@pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")
@pytest.mark.parametrize("skip", [None, lambda path: path.endswith(("old", "b.py"))])
def test_an_empty_ignore_file_changes_nothing(write, tmp_path, skip):
    kept = ["a.py", "deep/er/c.PY", "gui.pyw", "link.py"]
    skippable = ["b.py", "old/d.py"]
    others = [".e.py", ".tox/f.py", "lib/site-packages/g.py", "env/pyvenv.cfg", "env/h.py", "folder.py/i.txt"]
    for name in (*kept[:-1], *skippable, *others, "conda/conda-meta/history", "conda/j.py"):
        write(name)
    os.mkfifo(tmp_path / "pipe.py")
    for link, target in {"link.py": "a.py", "broken.py": "nowhere", "loop": ".", "again": "deep"}.items():
        (tmp_path / link).symlink_to(target)

    expected = sorted(str(tmp_path / name) for name in (kept if skip else kept + skippable))
    assert python_files(str(tmp_path), skip=skip) == expected
    write(".gitignore")
    assert python_files(str(tmp_path), skip=skip) == expected
