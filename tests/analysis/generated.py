"""Makes up valid programs that do arbitrary things with queues, in all of Python's syntax."""

from random import Random

NAMES = ("jobs", "results", "item", "flag", "lock", "self", "worker", "Box", "n", "größe")
LITERALS = (
    "None",
    "0",
    "3",
    "True",
    "''",
    "'# no'",
    'b"x"',
    "...",
    "object()",
    "1.5",
    "'''a\n)'''",
    "f'{n!r:>{n}}#'",
)
CALLS = (
    "queue.Queue({e})", "queue.PriorityQueue()", "asyncio.Queue()", "multiprocessing.Queue(2)",
    "threading.Event()", "threading.Condition()", "threading.Thread(target={e}, args=({e},))",
    "threading.Thread(target=worker).start()", "multiprocessing.Process(target=worker, args={e}).start()",
    "asyncio.create_task({e})", "asyncio.run({e})", "asyncio.gather(*{e})",
    "ThreadPoolExecutor().submit({e}, {e})", "iter({n}.get, {e})", "range({e})", "len({e})", "{n}.get()",
    "{n}.get(timeout={e})", "{n}.get_nowait()", "{n}.put({e})", "{n}.put(({e}, {e}))", "{n}.task_done()",
    "{n}.join()", "{n}.empty()", "{n}.qsize()", "{n}.full()", "{n}.start()", "{n}.set()", "{n}.wait()",
    "{n}.append({e})", "{n}({e}, *{e}, key={e}, **{e})", "worker({e})", "Box({e})", "super().__init__({e})",
    "isinstance({e}, {e})", "enumerate({e})", "next({e})", "functools.partial({e}, {e})", "list({e})",
    "{n}.items()",
)  # fmt: skip
OPERATIONS = (
    "{n}.jobs", "{n}[{e}]", "{n}[{e}:]", "({e}, {e})", "[{e}, *{e}]", "{{{e}: {e}, **{e}}}",
    "({e} + {e} * {e})", "({e} is {e})", "({e} < {e} <= {e})", "({e} not in {e})", "(not {e})",
    "({e} and {e} or {e})", "(-{e})", "({e} if {e} else {e})", "(lambda item, *n, flag={e}: {e})",
    "[{e} for item in {n} if {e}]", "({e} for n, item in {n})", "(  # in for\n{e}\n)",
)  # fmt: skip
SIMPLE = (
    "{e}", "{c}", "{c}", "{n} = {e}", "{n} = {c}", "{n}.jobs = {c}", "{n}[{e}] = {e}", "{n}, *item = {e}",
    "{n} += {e}", "{n}.n += 1", "{n}: queue.Queue = {e}", "assert {e}, {e}", "raise {e} from {e}",
    "del {n}[{e}]", "pass; {c}",
)  # fmt: skip
BLOCKS = (
    ("if {e}:", "elif {e}:", "else:"), ("if {c}:",), ("while True:",), ("while {e}:", "else:"),
    ("for {n} in {e}:",), ("try:", "except queue.Empty:", "finally:"),
    ("try:", "except ({n}, Exception) as item:", "else:"), ("with {e} as {n}, {n}:",),
    ("def worker(jobs, n=2, *item):",), ("async def worker(jobs):",), ("class Box(threading.Thread):",),
    ("class Box:",), ("def run(self):",), ("def __init__(self, jobs):",),
)  # fmt: skip
HEADER = (
    "import asyncio, functools, multiprocessing, queue, threading\n"
    "from concurrent.futures import ThreadPoolExecutor\n"
)


def _fill(template: str, random: Random, depth: int) -> str:
    class Parts(dict[str, str]):
        def __missing__(self, kind: str) -> str:
            if kind == "n":
                return random.choice(NAMES)
            choices = (
                CALLS
                if kind == "c"
                else random.choice((NAMES, NAMES, LITERALS, CALLS, OPERATIONS)[: 5 if depth else 3])
            )
            chosen = random.choice(choices)
            return chosen if choices is LITERALS else _fill(chosen, random, max(0, depth - 1))

    return template.format_map(Parts())


def _block(random: Random, indent: str, depth: int, extras: tuple[str, ...]) -> list[str]:
    lines = []
    for _ in range(random.randint(1, 4)):
        if not depth or random.random() < 0.55:
            lines.append(indent + _fill(random.choice(SIMPLE + extras), random, 2))
            continue
        clauses = random.choice(BLOCKS)
        for clause in clauses:
            inner = extras
            if clause.startswith(("while", "for")):
                inner = (*extras, "break", "continue")
            elif clause.startswith(("def", "class", "async")):
                inner = {"d": ("return {e}", "yield {e}"), "c": (), "a": ("await {c}", "return {e}")}[
                    clause[0]
                ]
            lines += [indent + _fill(clause, random, 1), *_block(random, indent + "    ", depth - 1, inner)]
    return lines


def program(random: Random) -> str:
    lines = [line for _ in range(3) for line in _block(random, "", 3, ())]
    return HEADER + "jobs = queue.Queue()\n" + "\n".join(lines) + "\n"
