"""Each table's rows are held to the library itself.

Qt and PyTorch have `test_large_libraries.py`. sounddevice and PyAudio need a device, and so are not run.
"""

import asyncio
import builtins
import contextlib
import inspect
import logging.handlers
import math
import multiprocessing
import pickle
import pkgutil
import queue
import socket
import sys
import threading
from datetime import timedelta
from functools import partial

import pytest

from qlint import library
from qlint.library import rows

NOT_RUN = {"PySide6", "torch", "sounddevice", "pyaudio"}
DROPPED = {
    "fastapi.FastAPI.route",
    "starlette.applications.Starlette.route",
    "starlette.applications.Starlette.websocket_route",
}
HAS_SHUTDOWN = sys.version_info >= (3, 13)
PATIENCE = 30  # seconds, for what must happen. Only a failing test waits so long
MOMENT = 0.001  # for what cannot happen
# Names of qlint's own for what has no public one.
SPELLED_OUT = {
    "asyncio.loop": "asyncio.BaseEventLoop",
    "multiprocessing.Manager.": "multiprocessing.managers.SyncManager.",
    "multiprocessing.SyncManager": "multiprocessing.managers.SyncManager",
    "multiprocessing.ThreadPool": "multiprocessing.pool.ThreadPool",
}


def real(name):
    """What a dotted name of the tables stands for."""
    if hasattr(builtins, name):
        return getattr(builtins, name)
    if name in DROPPED:
        pytest.skip("only older versions have it")
    for short, full in SPELLED_OUT.items():
        name = name.replace(short, full)
    pytest.importorskip(name.partition(".")[0])
    if name.endswith("ShutDown") and not HAS_SHUTDOWN and not library.is_third_party(name):
        pytest.skip("needs Python 3.13")
    return pkgutil.resolve_name(name)


def names_with(kind, where=lambda name, row: True):
    """Run a test for each row of a kind."""
    found = [
        pytest.param(name, row, id=name)
        for known in library.LIBRARIES
        if known.packages and known.packages[0] not in NOT_RUN
        for name, row in known.rows.items()
        if isinstance(row, kind) and where(name, row)
    ]
    assert found
    return pytest.mark.parametrize(("name", "row"), found)


def on_loop(name, main):
    """Run a coroutine function on the kind of loop that a name's library needs."""
    return real("trio.run")(main) if name.startswith("trio.") else asyncio.run(main())


async def settled(result):
    return await result if inspect.isawaitable(result) else result


def is_in_loop():
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return "trio" in sys.modules and sys.modules["trio"].lowlevel.in_trio_task()
    return True


def place():
    if is_in_loop():
        return "loop"
    return "main thread" if threading.current_thread() is threading.main_thread() else "thread"


# Names

GROUPS = ("anyio.create_task_group", "trio.open_nursery")


@names_with(
    object, lambda name, row: not isinstance(row, rows.Shared) and name.rpartition(".")[0] not in GROUPS
)
def test_a_name_exists(name, row):
    assert callable(real(name))


@names_with(rows.Shared)
def test_an_application_has_a_bag_of_attributes(name, row):
    maker, _, attribute = name.rpartition(".")
    application = real(maker)()
    getattr(application, attribute).jobs = jobs = object()
    request = real("starlette.requests.Request")({"type": "http", "app": application})
    assert [getattr(getattr(request, owner), attribute).jobs for owner in row.owners] == [jobs]


@names_with(rows.SameAs, lambda name, row: name.endswith(("Empty", "Full", "ShutDown", "TimeoutError")))
def test_an_exception_under_another_name_is_the_same_class(name, row):
    assert real(name) is real(row.name)


@names_with(rows.SameAs, lambda name, row: row.name == "asyncio.CancelledError")
def test_a_cancellation_passes_except_exception(name, row):
    assert issubclass(real(name), BaseException)
    assert not issubclass(real(name), Exception)


@names_with(rows.SameAs, lambda name, row: row.name in library.KINDS)
def test_a_lock_or_event_has_the_methods_of_its_model(name, row):
    methods = ("set", "is_set", "wait") if library.KINDS[row.name] == "event" else ("acquire", "release")
    assert all(hasattr(real(name), method) for method in methods)


@pytest.mark.parametrize("name", sorted(library.MISSING_ERRORS))
def test_a_missing_exception_is_missing(name):
    owner, _, attribute = name.rpartition(".")
    assert not hasattr(real(owner), attribute)


@pytest.mark.parametrize("name", sorted(library.QUEUE_ERRORS))
def test_a_queues_exception_has_the_bases_that_a_handler_is_matched_by(name):
    bases = [base.__name__ for base in real(name).__mro__[1:-1]]
    assert bases == list(library.lineage(name)[1:])


@pytest.mark.parametrize(
    "name",
    [
        "builtins.open",
        "_queue.Empty",
        "multiprocessing.queues.Empty",
        "multiprocessing.queues.Full",
        "multiprocessing.dummy.Queue",
        "multiprocessing.dummy.JoinableQueue",
        "multiprocessing.context.Process",
        "asyncio.queues.QueueFull",
        "asyncio.exceptions.CancelledError",
        "asyncio.TimeoutError",
        "concurrent.futures.TimeoutError",
        "concurrent.futures.thread.ThreadPoolExecutor",
    ],
)
def test_another_road_leads_to_the_same_object(name):
    assert library.canonical(name) != name
    assert real(library.canonical(name)) is real(name)


# Queues


@pytest.fixture(scope="module")
def manager():
    with multiprocessing.get_context("spawn").Manager() as manager:
        yield manager


class Subject:
    """A real queue, or one view of it, under the method names that qlint uses."""

    def __init__(self, name, view, kind, manager):
        self.name, self.view, self.kind = name, view, kind
        self.make = getattr(manager, name.rpartition(".")[2]) if kind.family == "manager" else real(name)

    def open(self, *size):
        self.made = self.make(*size)
        whole = getattr(self.made, self.view) if self.view else self.made
        self.sender, self.receiver = whole if self.kind.has_ends else (whole, whole)

    def open_with_room(self):
        self.open(*([] if self.kind.is_simple else [1] if self.kind.capacity == "none" else [8]))

    def method(self, usual):
        own = next((own for own, other in self.kind.renames if other == usual), usual)
        return getattr(self.receiver if usual.startswith("get") else self.sender, own)

    async def call(self, usual, *arguments, **keywords):
        return await settled(self.method(usual)(*arguments, **keywords))

    def has(self, written):
        return hasattr(self.sender, written) or hasattr(self.receiver, written)


def each_queue(where=lambda kind: True):
    """Run an `async def test(subject, kind)` on each kind of queue."""
    cases = [
        pytest.param(name, view, kind, id=f"{name}.{view}".rstrip("."))
        for name, whole in library.QUEUE_TYPES.items()
        for view, kind in whole.views or [("", whole)]
        if where(kind)
    ]
    assert cases

    def decorate(check):
        @pytest.mark.parametrize(("name", "view", "kind"), cases)
        def test(name, view, kind, manager):
            on_loop(name, partial(check, Subject(name, view, kind, manager), kind))

        return test

    return decorate


def has_room(kind):
    return kind.capacity != "none"


@each_queue()
async def test_a_queue_lacks_what_its_row_says(subject, kind):
    subject.open_with_room()
    absent = {method for method in library.QUEUE_METHODS | kind.lacks if not subject.has(method)}
    assert kind.lacks <= absent
    assert all(subject.has(own) for own, _ in kind.renames)
    if not kind.is_foreign:
        assert absent == kind.lacks | (set() if HAS_SHUTDOWN else {"shutdown"})


@each_queue(has_room)
async def test_items_come_in_the_order_of_the_row(subject, kind):
    subject.open_with_room()
    for item in (2, 3, 1):
        await subject.call("put", item)
    taken = [await subject.call("get") for _ in range(3)]
    assert taken == {"fifo": [2, 3, 1], "lifo": [1, 3, 2], "priority": [1, 2, 3]}[kind.order]


@each_queue(has_room)
async def test_only_the_asyncio_family_is_awaited(subject, kind):
    subject.open_with_room()
    for call in (partial(subject.method("put"), 1), subject.method("get")):
        result = call()
        assert inspect.isawaitable(result) == (kind.family == "asyncio")
        await settled(result)


@each_queue(lambda kind: kind.family == "asyncio")
async def test_whether_a_put_works_unawaited(subject, kind):
    subject.open_with_room()
    put = subject.method("put")(1)
    taken = []
    with contextlib.suppress(real(kind.empty)):
        taken.append(subject.method("get_nowait")())
    assert bool(taken) == kind.puts_at_once
    await put


@each_queue(lambda kind: "get_nowait" not in kind.lacks)
async def test_an_empty_queue_raises_its_exception(subject, kind):
    subject.open_with_room()
    with pytest.raises(real(kind.empty)):
        subject.method("get_nowait")()


@each_queue(lambda kind: has_room(kind) and not kind.is_simple)
async def test_a_full_queue_raises_its_exception(subject, kind):
    subject.open(1)
    subject.method("put_nowait")(1)
    with pytest.raises(real(kind.full)):
        subject.method("put_nowait")(2)


@each_queue(lambda kind: not kind.is_simple)
async def test_what_the_least_size_means(subject, kind):
    # gevent warns of a size of 0, which it takes for its default.
    subject.open(*([] if kind.is_cooperative else [0]))
    accepted = 0
    with contextlib.suppress(real(kind.full)):
        while accepted < 50:
            subject.method("put_nowait")(accepted)
            accepted += 1
    assert accepted == (50 if kind.capacity == "maxsize" else 0)


@each_queue(lambda kind: kind.capacity == "buffer")
async def test_an_infinite_buffer_is_unbounded(subject, kind):
    subject.open(math.inf)
    for item in range(50):
        subject.method("put_nowait")(item)
    assert subject.method("qsize")().current_buffer_used == 50


@each_queue()
async def test_whether_a_get_takes_a_timeout(subject, kind):
    subject.open_with_room()
    is_tornados = subject.name.startswith("tornado.")
    expected = TimeoutError if is_tornados else real(kind.empty)
    with pytest.raises(expected if kind.has_timeouts else TypeError):
        await subject.call("get", timeout=timedelta(seconds=MOMENT) if is_tornados else MOMENT)


@each_queue(lambda kind: kind.ended and (kind.has_ends or "shutdown" not in kind.lacks))
async def test_a_get_after_the_end_raises_its_exception(subject, kind):
    subject.open_with_room()
    # gevent and janus have classes of their own before Python 3.13.
    aliases = (name for name, row in library.ROWS.items() if row == rows.SameAs(kind.ended))
    package = subject.name.partition(".")[0]
    ended = real(next((name for name in aliases if name.startswith(package)), kind.ended))
    await settled(
        subject.made.shutdown() if subject.view else subject.call("close" if kind.has_ends else "shutdown")
    )
    with pytest.raises(ended):
        await subject.call("get")


@each_queue()
async def test_whether_a_queue_can_be_iterated_over(subject, kind):
    subject.open_with_room()
    protocol = "__aiter__" if kind.family == "asyncio" else "__iter__"
    assert hasattr(subject.receiver, protocol) == bool(kind.iteration)
    if not kind.is_foreign:
        assert not any(map(subject.has, ("__len__", "__contains__", "__bool__")))


@each_queue(lambda kind: kind.iteration == "until StopIteration" and has_room(kind))
async def test_iteration_ends_at_the_item_stop_iteration(subject, kind):
    subject.open_with_room()
    subject.sender.put(StopIteration)
    assert list(subject.receiver) == []


@each_queue(lambda kind: kind.iteration == "endless")
async def test_endless_iteration_waits_on_an_empty_queue(subject, kind):
    subject.open_with_room()
    step = anext(aiter(subject.receiver))
    assert not step.done()
    subject.sender.put_nowait(None)
    assert await step is None


@each_queue(lambda kind: kind.iteration == "until ended")
async def test_a_stream_ends_when_its_last_clone_is_closed(subject, kind):
    subject.open_with_room()
    with subject.sender:
        clone = subject.sender.clone()
    with pytest.raises(real(kind.empty)):
        subject.receiver.receive_nowait()
    async with clone:
        await clone.send(1)
    assert [item async for item in subject.receiver] == [1]


@each_queue(lambda kind: kind.is_cooperative and has_room(kind))
async def test_greenlets_switch_only_where_they_block(subject, kind):
    subject.open_with_room()
    other = real("gevent.spawn")(subject.sender.put, 2)
    subject.sender.put(1)
    assert (subject.receiver.empty(), subject.receiver.get(), subject.receiver.empty()) == (False, 1, True)
    assert subject.receiver.get() == 2
    other.join()


@names_with(rows.QueueType, lambda name, row: row.views)
def test_views_share_their_items_until_the_queue_is_closed(name, row):
    async def main():
        for own, usual in row.renames:
            whole = real(name)()
            for_threads, for_tasks = (getattr(whole, row.view_for(each)) for each in ("thread", "asyncio"))
            for_threads.put(1)
            assert await for_tasks.get() == 1
            assert usual == "shutdown"
            await settled(getattr(whole, own)())
            with pytest.raises(real("janus.SyncQueueShutDown")):
                for_threads.get()

    asyncio.run(main())


@each_queue(lambda kind: not kind.is_foreign and kind.family != "manager")
async def test_a_keyword_is_refused_exactly_where_python_refuses_it(subject, kind):
    from qlint.analysis.session import Session

    subject.open_with_room()
    calls = [
        (method, (1,) * (method.startswith("put") and keyword not in ("item", "obj")), keyword)
        for method in sorted({"put", "put_nowait", "get", "get_nowait", "join", "task_done"} - kind.lacks)
        for keyword in ("item", "obj", "block", "timeout")
    ]
    lines = [f"import {subject.name.partition('.')[0]}", f"q = {subject.name}()"]
    refused = set()
    for number, (method, positional, keyword) in enumerate(calls):
        text = ", ".join([*map(str, positional), f"{keyword}=True"])
        lines += [f"async def use_{number}():", f"    return q.{method}({text})"]
        try:
            inspect.signature(subject.method(method)).bind(*positional, **{keyword: True})
        except TypeError:
            refused.add(lines[-1])
    findings = Session().analyse("main.py", "\n".join(lines) + "\n")
    assert {lines[found.span.line - 1] for found in findings if found.code == "QL901"} == refused


# Workers, loops and scopes


def recorder():
    """A function, and the place and arguments of each call of it."""
    calls = []

    def record(*arguments):
        calls.append((place(), arguments))

    return record, calls


@pytest.mark.parametrize("maker", GROUPS)
def test_a_group_waits_for_its_tasks_unless_its_scope_is_cancelled(maker):
    package = pytest.importorskip(maker.partition(".")[0])
    members = {
        name.rpartition(".")[2]: row for name, row in library.ROWS.items() if name.startswith(f"{maker}.")
    }
    starters = [name for name, row in members.items() if isinstance(row, rows.Starts)]
    [scope] = [name for name, row in members.items() if isinstance(row, rows.Itself)]
    record, calls = recorder()

    async def work(item, task_status=package.TASK_STATUS_IGNORED):
        task_status.started()
        await package.sleep(MOMENT)
        record(item)

    async def main():
        async with real(maker)() as group:
            for starter in starters:
                started = getattr(group, starter)(work, starter)
                if inspect.iscoroutine(started):
                    await started
        assert sorted(calls) == sorted(("loop", (starter,)) for starter in starters)
        async with real(maker)() as group:
            group.start_soon(package.sleep_forever)
            getattr(group, scope).cancel()

    on_loop(maker, main)


@names_with(rows.Limits)
def test_a_scope_that_runs_out_raises_what_its_row_says(name, row):
    async def main():
        scope = real(name)(deadline=0) if name.endswith("CancelScope") else real(name)(0)
        async with contextlib.AsyncExitStack() as stack:
            if hasattr(scope, "__aenter__"):
                await stack.enter_async_context(scope)
            else:
                stack.enter_context(scope)
            await real("trio.sleep" if name.startswith("trio.") else "asyncio.sleep")(PATIENCE)
            pytest.fail("the block was not cancelled")

    with pytest.raises(real(row.raises)) if row.raises else contextlib.nullcontext():
        on_loop(name, main)


def bound(name):
    """A function; or a method, on the running loop."""
    owner, _, method = name.rpartition(".")
    if owner == "asyncio.loop":
        return getattr(asyncio.get_running_loop(), method)
    return getattr(real(owner).current(), method) if owner.endswith("IOLoop") else real(name)


@names_with(rows.Offloads)
def test_an_offloaded_function_runs_on_a_thread(name, row):
    record, calls = recorder()

    async def main():
        await bound(name)(*[None] * row.target, record, 1)

    on_loop(name, main)
    assert calls == [("thread", (1,))]
    parameters = inspect.signature(real(name)).parameters.values()
    assert set(row.options) == {each.name for each in parameters if each.kind is each.KEYWORD_ONLY}


@names_with(rows.Offloads)
def test_whether_a_cancellation_waits_for_the_thread(name, row):
    scopes = pytest.importorskip("trio" if name.startswith("trio.") else "anyio")
    has_started, may_end, has_ended = threading.Event(), threading.Event(), threading.Event()

    def work():
        has_started.set()
        may_end.wait(PATIENCE)
        has_ended.set()

    async def offload(scope, seen):
        with scope:
            await bound(name)(*[None] * row.target, work)
        seen.append(has_ended.is_set())

    async def main():
        scope, seen = scopes.CancelScope(), []
        async with real(GROUPS[name.startswith("trio.")])() as group:
            group.start_soon(offload, scope, seen)
            while not has_started.is_set():
                await scopes.sleep(MOMENT)
            scope.cancel()
            for _ in range(20):  # turns of the loop, in which the cancellation is delivered
                await scopes.lowlevel.checkpoint()
            may_end.set()
        assert seen == [row.is_shielded]

    on_loop(name, main)


@names_with(rows.EntersLoop)
def test_a_thread_waits_while_the_loop_makes_its_call(name, row):
    async def coroutine():
        return place()

    async def main():
        offload = real(f"{name.partition('.')[0]}.to_thread.run_sync")
        return await offload(real(name), place if name.endswith("_sync") else coroutine)

    assert on_loop(name, main) == "loop"


@names_with(rows.RunsLoop, lambda name, row: row.is_new)
def test_each_run_has_a_loop_of_its_own(name, row):
    async def main():
        return real("trio.lowlevel.current_trio_token" if "trio" in name else "asyncio.get_running_loop")()

    first, second = (real(name)(main if name.startswith(("anyio", "trio")) else main()) for _ in range(2))
    assert first is not second


@names_with(rows.Starts, lambda name, row: row.is_callback)
def test_the_loop_calls_a_callback_with_the_arguments_after_it(name, row):
    async def main():
        called = asyncio.get_running_loop().create_future()
        bound(name)(*[0] * row.target, called.set_result, 1)
        assert not called.done()
        assert await called == 1

    asyncio.run(main())


@names_with(rows.Starts, lambda name, row: row.is_callback)
def test_whether_another_thread_may_schedule_a_callback(name, row):
    async def main():
        schedule = partial(bound(name), *[0] * row.target, int)
        with contextlib.nullcontext() if row.is_threadsafe else pytest.raises(RuntimeError, match="thread"):
            await asyncio.to_thread(schedule)

    asyncio.run(main(), debug=True)  # which makes the loop check its caller's thread


@names_with(rows.Starts, lambda name, row: row.kind == "greenlet")
def test_a_greenlet_runs_on_the_same_thread_once_its_starter_blocks(name, row):
    record, calls = recorder()
    owner, _, method = name.rpartition(".")
    spawn = getattr(real(owner)(), method) if library.KINDS.get(owner) == "group" else real(name)
    spawn(*[0] * row.target, record, 1)
    assert calls == []
    while not calls:
        real(f"{name.partition('.')[0]}.sleep")(MOMENT)
    assert calls == [("main thread", (1,))]


@names_with(rows.OnEach, lambda name, row: name.startswith("gevent."))
def test_greenlets_are_joined_or_cancelled(name, row):
    gevent = pytest.importorskip("gevent")
    items = real("gevent.queue.Queue")()
    workers = [gevent.spawn(items.get) for _ in range(2)]
    gevent.sleep(0)
    if row.method == "join":
        for _ in workers:
            gevent.spawn_later(MOMENT, items.put, 1)
    real(name)(workers)
    assert {type(worker.value) for worker in workers} == {
        int if row.method == "join" else gevent.GreenletExit
    }


@names_with(rows.Times)
def test_a_timed_wait_has_its_arguments_where_its_row_says(name, row):
    async def main():
        arguments = {row.awaitable: asyncio.get_running_loop().create_future(), row.timeout: 0}
        with pytest.raises(TimeoutError):
            await real(name)(arguments[0], arguments[1])

    asyncio.run(main())


@names_with(rows.Calls)
def test_a_function_is_called_at_once_in_the_same_thread(name, row):
    owner, _, method = name.rpartition(".")
    call = getattr(real(owner)(), method)
    assert call(lambda item: (item, threading.get_ident()), 1) == (1, threading.get_ident())


@names_with(rows.ListsTasks)
def test_every_task_is_listed(name, row):
    async def main():
        other = asyncio.create_task(asyncio.sleep(0))
        assert real(name)() == {other, asyncio.current_task()}

    asyncio.run(main())


@names_with(rows.Gathers)
def test_gathering_runs_each_coroutine(name, row):
    done = []

    async def work(item):
        done.append(item)

    async def main():
        tasks = [asyncio.ensure_future(work(item)) for item in (1, 2)]
        result = real(name)(*tasks) if row.is_spread else real(name)(tasks)
        for awaitable in [result] if inspect.isawaitable(result) else result:
            await awaitable
        assert done == [1, 2]

    asyncio.run(main())
    assert ("timeout" in inspect.signature(real(name)).parameters) == row.may_leave_some


@names_with(rows.MakesCoroutine)
def test_a_decorated_generator_awaits_what_it_yields(name, row):
    @real(name)
    def work():
        raise real("tornado.gen.Return")((yield asyncio.sleep(0, result=1)) + 1)

    async def main():
        return await work()

    assert asyncio.run(main()) == 2


# Callbacks


def client_of(application):
    pytest.importorskip("httpx")
    if isinstance(application, real("fastapi.APIRouter")):
        router, application = application, real("fastapi.FastAPI")()
        application.include_router(router)
    return real("starlette.testclient.TestClient")(application)


@names_with(rows.CallsBack, lambda name, row: row.where == "lifespan")
def test_a_lifespan_runs_once_on_the_loop(name, row):
    record, calls = recorder()

    @contextlib.asynccontextmanager
    async def lifespan(application):
        record("start")
        yield
        record("end")

    with client_of(real(name)(**{row.target: lifespan})):
        assert calls == [("loop", ("start",))]
    assert calls == [("loop", ("start",)), ("loop", ("end",))]


def endpoints():
    """A plain endpoint and a coroutine one, with the places where they ran."""
    request_type, response = real("starlette.requests.Request"), real("starlette.responses.Response")
    places = []

    def plain(request: request_type):
        places.append(place())
        return response()

    async def coroutine(request: request_type):
        return plain(request)

    return {"/plain": plain, "/coroutine": coroutine}, places


def is_http_route(name, row):
    return row.where == "requests" and library.ROWS.get(name.rpartition(".")[0]) and "websocket" not in name


@names_with(rows.CallsBack, is_http_route)
def test_a_plain_endpoint_runs_on_a_thread_and_a_coroutine_on_the_loop(name, row):
    real(name)
    maker, _, method = name.rpartition(".")
    application, (by_path, places) = real(maker)(), endpoints()
    for path, endpoint in by_path.items():
        register = getattr(application, method)
        register(path, endpoint) if row.target else register(path)(endpoint)
    with client_of(application) as client:
        for path in by_path:
            client.request("GET" if "route" in method else method, path)
    assert places == ["thread", "loop"]


def test_so_do_routes_dependencies_and_background_tasks():
    fastapi = pytest.importorskip("fastapi")
    by_path, places = endpoints()
    application = fastapi.FastAPI(routes=[real("starlette.routing.Route")(*each) for each in by_path.items()])

    @application.get("/", dependencies=[fastapi.Depends(each) for each in by_path.values()])
    async def endpoint(tasks: fastapi.BackgroundTasks):
        for each in by_path.values():
            tasks.add_task(each, None)

    with client_of(application) as client:
        for path in (*by_path, "/"):
            client.get(path)
    assert places == ["thread", "loop"] * 3


@pytest.mark.parametrize("runner", library.BY_PACKAGE["paho"].only_after)
def test_paho_calls_back_on_the_thread_of_its_network_loop(runner):
    mqtt = pytest.importorskip("paho.mqtt.client")
    known = library.BY_PACKAGE["paho"]
    ours, brokers = socket.socketpair()
    threads, has_ended = {}, threading.Event()

    class Client(mqtt.Client):
        def _create_socket(self):
            return ours

    def callback(name, client, *arguments):
        threads[name] = threading.current_thread()
        if name == "on_connect":
            client.subscribe("a")
            client.publish("a", qos=1)
            # The two acknowledgements, and a message for each of the topics "b" and "a".
            brokers.sendall(b"\x90\x03\0\x01\0\x40\x02\0\x02\x30\x03\0\x01b\x30\x03\0\x01a")
        elif name == "on_message":
            client.disconnect()
        elif name == "on_disconnect":
            has_ended.set()

    client = Client(mqtt.CallbackAPIVersion.VERSION2)
    for name, row in known.methods.items():
        if row.target:
            getattr(client, name)("b", partial(callback, name))
        else:
            setattr(client, name, partial(callback, name))
    with ours, brokers:
        client.connect("unused")
        brokers.sendall(b"\x20\x02\0\0")  # the connection is accepted
        getattr(client, runner)()
        assert has_ended.wait(PATIENCE)
        client.loop_stop()
    assert threads.keys() == known.methods.keys() >= known.hooks.keys()
    [thread] = set(threads.values())
    assert (thread is threading.current_thread()) == (runner == "loop_forever")


def test_watchdog_calls_each_hook_on_the_observers_thread(tmp_path):
    events = pytest.importorskip("watchdog.events")
    hooks = library.BY_PACKAGE["watchdog"].hooks
    base = events.FileSystemEventHandler
    assert hooks.keys() == {name for name in vars(base) if name.startswith(("on_", "dispatch"))}
    threads = queue.SimpleQueue()

    class Handler(base):
        def on_created(self, event):
            threads.put(threading.current_thread())

    observer = real("watchdog.observers.Observer")()
    observer.schedule(Handler(), str(tmp_path))
    observer.start()
    try:
        (tmp_path / "new").mkdir()
        assert threads.get(timeout=PATIENCE) is observer
    finally:
        observer.stop()
        observer.join()
    assert observer.daemon
    assert set(hooks.values()) == {"thread"}


@pytest.mark.parametrize(("method", "row"), library.BY_PACKAGE["tkinter"].methods.items())
def test_tkinter_calls_back_on_the_main_thread(method, row):
    tcl = pytest.importorskip("tkinter", exc_type=ImportError).Tcl()  # which needs no display
    record, calls = recorder()
    getattr(tcl, method)(*[0] * row.target, record, 1)
    assert calls == []
    while not calls:
        tcl.dooneevent()
    assert calls == [(row.where, (1,))]


# The rest of the standard library


def test_exit_handlers_run_after_threads_are_joined(run_command):
    program = """
import atexit, threading
atexit.register(print, "handler")
threading.Thread(target=lambda: (threading.main_thread().join(), print("thread"))).start()
"""
    assert run_command(sys.executable, "-c", program).stdout.split() == ["thread", "handler"]


def test_a_queue_handler_drops_a_record_and_a_listeners_stop_raises_on_a_full_queue(monkeypatch):
    monkeypatch.setattr(logging, "raiseExceptions", False)
    records = queue.Queue(maxsize=1)
    for text in ("kept", "dropped"):
        logging.handlers.QueueHandler(records).handle(logging.makeLogRecord({"msg": text}))
    assert [record.msg for record in records.queue] == ["kept"]
    with pytest.raises(queue.Full):
        logging.handlers.QueueListener(records).enqueue_sentinel()


def test_a_listener_is_a_daemon_that_acknowledges_and_drains():
    records, threads = queue.Queue(), []
    handler = logging.Handler()
    handler.emit = lambda record: threads.append(threading.current_thread())
    listener = logging.handlers.QueueListener(records, handler)
    records.put(logging.makeLogRecord({}))
    listener.start()
    listener.stop()
    assert [thread.daemon for thread in threads] == [True]
    assert records.unfinished_tasks == 0


@pytest.mark.parametrize("name", ["Lock", "Event", "Semaphore", "Condition"])
def test_asyncios_locks_can_be_pickled_and_threadings_cannot(name):
    made = getattr(asyncio, name)()
    assert type(pickle.loads(pickle.dumps(made))) is type(made)
    with pytest.raises(TypeError):
        pickle.dumps(getattr(threading, name)())


@pytest.mark.skipif(sys.platform != "linux", reason="the default differs by platform")
def test_fork_is_the_default_until_the_version_that_qlint_names():
    from qlint.facts.start_methods import _FIRST_WITHOUT_FORK

    default = multiprocessing.get_all_start_methods()[0]
    assert default == ("forkserver" if sys.version_info >= _FIRST_WITHOUT_FORK else "fork")
