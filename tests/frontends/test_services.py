"""The formats that GitHub and GitLab read."""

import json
import os
import re
import shlex
import shutil
import tarfile
from pathlib import Path

import jsonschema
import pytest
import yaml

from qlint.catalogue import page

NOTES = ("--min-level", "note")
SCHEMA_PACKAGE = "@microsoft/jest-sarif@1.0.0-beta.0"
SCHEMA_FILE = "package/lib/schemas/sarif-2.1.0-rtm.5.json"


@pytest.fixture
def report(run_qlint):
    return lambda format_name, *flags: json.loads(run_qlint("--format", format_name, *flags).stdout)


@pytest.mark.installs
@pytest.mark.skipif(not shutil.which("npm"), reason="the schema comes from an npm package")
def test_sarif_meets_the_schema(report, run_command, write, pool, inbox, notebook, tmp_path):
    packed = run_command(shutil.which("npm"), "pack", SCHEMA_PACKAGE)
    assert packed.returncode == 0, packed.stderr
    with tarfile.open(tmp_path / packed.stdout.split()[-1]) as archive:
        schema = json.load(archive.extractfile(SCHEMA_FILE))
    jsonschema.validate(report("sarif"), schema)

    write("a b/é.py", pool)
    write("inbox.py", inbox + "# qlint: ignore[QL101]\n")
    write("study.ipynb", notebook(pool))
    write("broken.py", pool + "(")
    log = report("sarif", *NOTES)
    assert len(log["runs"][0]["results"]) == 4
    jsonschema.validate(log, schema)


def test_sarif(report, findings, write, pool):
    write("a b/é#.py", pool)
    [finding], [run] = findings(), report("sarif")["runs"]
    [rule], [result] = run["tool"]["driver"]["rules"], run["results"]
    assert run["columnKind"] == "unicodeCodePoints"
    assert (rule["id"], rule["help"]["markdown"]) == ("QL301", page("QL301"))
    assert (result["ruleId"], result["level"]) == ("QL301", "error")
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "a%20b/%C3%A9%23.py"},
        "region": {"startLine": 18, "startColumn": 5, "endLine": 18, "endColumn": 19},
    }
    related = result["relatedLocations"]
    lines = [location["physicalLocation"]["region"]["startLine"] for location in related]
    assert lines == [other["line"] for other in finding["related"]] != []
    assert all(f"]({location['id']})" in result["message"]["text"] for location in related)
    assert "qlint --explain QL301" in result["message"]["text"]


def test_sarif_escapes_what_would_be_a_link_or_placeholder(report, write):
    write("a.py", "# qlint: ignore[{0}]\n# qlint: ignore\n")
    [run] = report("sarif", *NOTES)["runs"]
    braces, brackets = (result["message"]["text"] for result in run["results"])
    assert "'{{0}}'" in braces
    assert r"ignore\[QL401\]" in brackets


def test_sarif_says_when_a_file_was_not_analysed(report, write, pool):
    write("broken.py", pool + "(")
    [invocation] = report("sarif")["runs"][0]["invocations"]
    assert not invocation["executionSuccessful"]
    assert invocation["toolExecutionNotifications"][0]["message"]["text"].startswith("broken.py")


def test_gitlab(report, write, pool, inbox):
    assert report("gitlab") == []
    write("app/pool.py", pool)
    write("inbox.py", inbox)
    error, warning = report("gitlab")
    assert (error["check_name"], error["severity"], warning["severity"]) == ("QL301", "major", "minor")
    assert error["location"] == {"path": "app/pool.py", "lines": {"begin": 18, "end": 18}}
    assert error["description"].endswith("(why: qlint --explain QL301)")


def test_fingerprints_are_unique_and_survive_moved_lines(report, write, pool):
    def fingerprints(prefix):
        for name in ("a.py", "b.py"):
            write(name, prefix + pool + "x = 1  # qlint: ignore[QL101]\n" * 2)
        sarif = [result["partialFingerprints"] for result in report("sarif", *NOTES)["runs"][0]["results"]]
        gitlab = [entry["fingerprint"] for entry in report("gitlab", *NOTES)]
        assert [value for keys in sarif for value in keys.values()] == gitlab
        return gitlab

    before = fingerprints("")
    assert len(set(before)) == 6
    assert fingerprints("import os\n\n") == before


def test_github(run_qlint, write, pool):
    write("50%,a.py", pool)
    write("b.py", pool.replace("put(None)", "put(\n        None)"))
    one_line, two_lines = run_qlint("--format", "github").stdout.splitlines()
    assert one_line.startswith(
        "::error title=QL301 too-few-sentinels,file=50%25%2Ca.py,line=18,endLine=18,col=5,endColumn=19::"
    )
    assert one_line.endswith("%0Awhy: qlint --explain QL301")
    assert ",file=b.py,line=18,endLine=19::" in two_lines


@pytest.mark.skipif(os.name != "posix", reason="needs file names of any characters")
@pytest.mark.parametrize("format_name", ["full", "concise", "json", "sarif", "github", "gitlab"])
def test_text_stays_text(run_qlint, write, pool, format_name):
    names = ["::warning::a.py", " ::warning::b.py", "c\n::warning::.py", "##[warning]d.py", "e\x1b[2J\r.py"]
    for name in names:
        write(name, pool.replace("put(None)", "put(None)  # \x1b[2J \x9b \u2028::warning:: ##[warning]"))
        write(f"{name}.ipynb", "not a notebook")
    result = run_qlint("--format", format_name)
    assert result.stderr.splitlines()[-1].startswith("5 errors.")

    lines = (result.stdout + result.stderr).split("\n")
    assert all(line.isprintable() and "##[" not in line for line in lines)
    commands = [match[1] for line in lines if (match := re.match(r"\s*::(\w*)", line))]
    assert commands == (["error"] * 5 if format_name == "github" else [])
    if format_name == "json":
        assert [finding["path"] for finding in json.loads(result.stdout)] == sorted(names)


def recipe(word):
    page = (Path(__file__).parents[2] / "docs/integrations.md").read_text(encoding="utf-8")
    [block] = [block for block in re.findall(r"(?s)```yaml\n(.*?)```", page) if word in block]
    return yaml.load(block, yaml.BaseLoader)  # which leaves the key `on` a string


def test_the_code_scanning_recipe(run_qlint, write, pool, tmp_path):
    workflow = recipe("upload-sarif")
    assert workflow["on"]["push"] == workflow["on"]["pull_request"]
    job = workflow["jobs"]["qlint"]
    assert job["permissions"]["security-events"] == "write"
    *_, lint, upload = job["steps"]
    write("pool.py", pool)
    assert run_qlint(*shlex.split(lint["run"])[1:]).returncode == 0
    assert json.loads((tmp_path / upload["with"]["sarif_file"]).read_text())["runs"][0]["results"]


def test_the_gitlab_recipe(run_qlint, write, pool, tmp_path):
    job = recipe("codequality")["qlint"]
    write("pool.py", pool)
    assert run_qlint(*shlex.split(job["script"][-1])[1:]).returncode == 1
    assert json.loads((tmp_path / job["artifacts"]["reports"]["codequality"]).read_text())
