"""`qlint --graph`."""

import re
from pathlib import Path

import pytest

from qlint.catalogue import fixtures_folder


def test_counts_bounds_sentinels_and_findings(write, run_qlint, pool):
    write("pool.py", pool)
    result = run_qlint("--graph")
    assert result.returncode == 0
    assert result.stdout.splitlines() == [
        "flowchart LR",
        '    n1[("jobs<br>queue.Queue<br>maxsize 8<br>pool.py:14")]',
        '    n2("main<br>top level<br>pool.py")',
        '    n3("work<br>4 threads<br>pool.py:15")',
        '    n2 -.->|"1 sentinel: None<br>QL301 too-few-sentinels"| n1',
        '    n1 -->|"get"| n3',
        "    linkStyle 0 stroke:#d1242f,stroke-width:3px",
    ]
    assert "QL301" not in run_qlint("--graph", "--ignore", "QL301").stdout


def test_the_example_in_the_readme_is_current(run_qlint):
    readme = (Path(__file__).parents[1] / "README.md").read_text(encoding="utf-8")
    drawn = run_qlint("--graph", fixtures_folder() / "early-sentinel/broken_pipeline.py").stdout
    assert f"```mermaid\n{drawn}```" in readme


def test_a_queue_that_two_files_use_is_drawn_once(write, run_qlint, inbox):
    write("inbox.py", inbox)
    write("main.py", "from inbox import jobs, submit\nsubmit(1)\nprint(jobs.get())\n")
    drawn = run_qlint("--graph").stdout
    assert (drawn.count("[("), drawn.count('|"put"|'), drawn.count('|"get"|')) == (1, 1, 1)


def test_standard_input_and_notebooks(write, run_qlint, pool, notebook):
    write("study.ipynb", notebook("x = 1", pool))
    assert "None<br>QL301" in run_qlint("--graph").stdout
    assert "None<br>QL301" in run_qlint("--graph", "-", stdin=pool).stdout


def test_names_stay_text(write, run_qlint, pool):
    name = "%%{init}%% direction TB $$x$$ `a` &lt;.py"
    write(name, pool.replace("jobs", "__jobs__").replace("is None", "== None").replace("None", "'\"]<b>*'"))
    labels = re.findall(r'"([^"]*)"', run_qlint("--graph").stdout)
    assert len(labels) == 5
    assert not re.search(r"[%{$`&<*\]]|__|direction ", "".join(labels).replace("<br>", ""))
    shown = re.sub(r"#(\d+);", lambda match: chr(int(match[1])), " ".join(labels))
    assert name in shown and "__jobs__" in shown and '"]<b>*' in shown


def test_no_queues_and_a_file_that_does_not_parse(write, run_qlint):
    write("a.py", "import queue\njobs = queue.Queue(\n")
    result = run_qlint("--graph")
    assert (result.returncode, result.stdout) == (2, 'flowchart LR\n    n1("no queues")\n')
    assert "a.py" in result.stderr


def test_each_instance_has_its_own_queue_and_workers_are_named_by_class(write, run_qlint):
    write(
        "stages.py",
        "import queue, threading\n"
        "class Stage(threading.Thread):\n"
        "    def __init__(self):\n"
        "        super().__init__(daemon=True)\n"
        "        self.inbox = queue.Queue(4)\n"
        "    def run(self):\n"
        "        print(self.inbox.get())\n"
        "first, second = Stage(), Stage()\n"
        "first.start()\n"
        "second.start()\n",
    )
    drawn = run_qlint("--graph").stdout
    assert (drawn.count("maxsize 4"), drawn.count("Stage.run<br>1 thread")) == (2, 2)


APPLICATION = """\
import queue, threading
class App:
    def __init__(self):
        self.jobs = queue.Queue(4)
        self.results = queue.Queue(5)
        threading.Thread(target=self.work, daemon=True).start()
    def work(self):
        while True:
            self.results.put(self.jobs.get())
"""


@pytest.fixture
def application(write):
    write("app.py", APPLICATION)
    for number, name in enumerate(("serve.py", "batch.py", "demo.py")):
        use = "app = App()\napp.jobs.put(1)\nprint(app.results.get())\n"
        write(name, "from app import App\n" + "\n" * number + use)


def test_scripts_that_share_a_class_share_its_queues_and_workers(application, run_qlint):
    drawn = run_qlint("--graph").stdout
    assert (drawn.count("[("), drawn.count("App.work"), drawn.count("top level")) == (2, 1, 3)


def test_a_queue_that_is_handed_in_is_not_drawn_again(application, write, run_qlint):
    write("app.py", APPLICATION + "def drain(app):\n    app.results.get_nowait()\n")
    drawn = run_qlint("--graph").stdout
    assert (drawn.count("[("), drawn.count("drain")) == (2, 1)


def test_a_function_that_is_called_twice_has_one_queue(write, run_qlint, pool):
    write("pool.py", pool)
    once = run_qlint("--graph").stdout
    write("pool.py", pool + "main()\n")
    assert run_qlint("--graph").stdout == once


@pytest.mark.parametrize("word", ["jobs", "self.jobs", "app.py:4"])
def test_picking_a_queue(application, run_qlint, word):
    drawn = run_qlint("--graph", "--queue", word).stdout
    assert ("maxsize 4" in drawn, "maxsize 5" in drawn, "App.work" in drawn) == (True, False, True)


def test_picking_a_queue_that_is_not_there(application, run_qlint):
    result = run_qlint("--graph", "--queue", "obs")
    assert (result.returncode, result.stdout) == (2, "")
    assert "found: self.jobs, self.results" in result.stderr
