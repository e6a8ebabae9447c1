"""An excerpt is abridged before it is parsed. It must lower to what the text as written does."""

import ast

import pytest

from qlint.findings import AnalysisError
from qlint.syntax.module import Module
from qlint.syntax.nodes import ClassDef, Item, Node


def described(part):
    if isinstance(part, ClassDef):
        return part.name, described(part.members)
    if isinstance(part, Item):
        return part.name, described(part.code)
    if isinstance(part, Node):
        fields = [name for base in type(part).__mro__[:-1] for name in base.__slots__]
        return type(part).__name__, {name: described(getattr(part, name, None)) for name in fields}
    return [described(inner) for inner in part] if isinstance(part, list | tuple) else part


def function_with(body):
    return "async def work(self):\n" + "".join(f"    {line}\n" if line else "\n" for line in body.split("\n"))


@pytest.mark.parametrize(
    "body",
    [
        "self.jobs.put(self.next_job.value, block=self.a_b.c)",
        "a_b = a.b + a_b + a._b + a_.b",
        "self.pool[0].jobs.get().owner.name = self . spaced.name",
        "result = (self.jobs  # the.queue\n    .get().value)",
        "x = 1.e5 + 1_0.e1 + 1.5.real + worker1.jobs.qsize() + .5",
        "x = None.__class__, True.real, ....__class__, 'a.b'.format, rb'x'.hex",
        "x = self.b if self.rb else self.f",
        "x = self.match.case.type, self.is_set, self.format, self.import_name",
        'print(f"{self.jobs.qsize():{self.width}} a.b {self.name!r} {self.a=}")',
        "from.sibling import jobs\nfrom ..a.b import c\nfrom a.b.c import d as e",
        "import os.path, concurrent.futures as futures",
        "match self.jobs.get():\n  case Signal.STOP | a.b.C: pass\n  case a.b as c: pass",
        "match job:\n  case {1: a.b, **d}: pass",
        "match job:\n  case jobs.Resize(size=Size.BIG): pass\n  case [a.b, *rest] if rest.x: pass",
        "try:\n  await a.get()\nexcept (queue.Empty, a.b.Error) as error:\n  raise a.B from error.cause",
        "with self.lock as self.held, a.b() as c:\n  del self.a.b\nfor self.i in a.b: self.n += 1",
        "@a.b.c\ndef inner(x: a.B = c.d) -> e.F: return lambda y=g.h: y.z",
        "self.données.größe.put(キュー.項目.x)",
        "a = 1\n\n\n# a.comment\n\nb = [\n\n  self.c,  # d.e\n\n]\n\nreturn b",
        "while True:\n  item = jobs.get()\n\n  # ...\n\n\n  jobs.task_done()\n\n# ...",
        'text = """a.b\n\n\nc.d"""\nself.jobs.put(text)',
        "a = self.b + \\\n  self.c\n\nreturn a",
        "a = 1  # ends with \\\n\nreturn a.b",
    ],
)
def test_an_abridged_function_lowers_as_written(body):
    text = function_with(body)
    ast.parse(text)
    abridged = Module("main.py", text)
    assert described(abridged.items) == described(Module("main.py", text, lazy=False).items)
    assert "_whole" not in vars(abridged), "the excerpt was given up for the whole file"


@pytest.mark.parametrize("body", ["x = 0x1f.real + 1j.real", "match job:\n  case {Key.kind: x}: pass"])
def test_code_that_abridging_breaks_is_parsed_as_written(body):
    text = function_with(body)
    assert described(Module("main.py", text).items) == described(Module("main.py", text, lazy=False).items)


@pytest.mark.parametrize(
    "body",
    [
        "call(a.b=1)",
        "x = (a.b := 1)",
        "try: pass\nexcept Error as a.b: pass",
        "x = job.class",
        "x = not.a",
        "def a.b(): pass",
        "def inner(a.b): pass",
        "class a.B: pass",
        "x = lambda a.b: 1",
        "global a.b",
        "import a as b.c",
        "from a import b.c",
        "from a import b as c.d",
        "match x:\n  case [*a.b]: pass",
        "match x:\n  case 1 as a.b: pass",
        "match x:\n  case Job(a.b=1): pass",
        "match x:\n  case {**a.b}: pass",
    ],
)
def test_abridging_hides_no_syntax_error(body):
    text = function_with(body)
    with pytest.raises(SyntaxError):
        ast.parse(text)
    with pytest.raises(AnalysisError, match="syntax error"):
        described(Module("main.py", text).items)
