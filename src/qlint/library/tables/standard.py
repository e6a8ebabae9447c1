"""The standard library, from Python 3.11 to 3.14."""

from qlint.library.rows import (
    Calls,
    CallsBack,
    Gathers,
    Gives,
    Library,
    Limits,
    ListsTasks,
    Makes,
    Offloads,
    OnEach,
    Passes,
    QueueType,
    RunsLoop,
    SameAs,
    Schedules,
    Sleeps,
    Starts,
    Times,
    each,
    queues,
    words,
)

ORDERS = "Queue LifoQueue PriorityQueue"
_PROCESS_ONLY = words("close join_thread cancel_join_thread")
_UNJOINABLE = words("task_done join shutdown")
THREAD_QUEUE = QueueType("", "thread", lacks=_PROCESS_ONLY, ended="queue.ShutDown", is_foreign=False)
ASYNCIO_QUEUE = THREAD_QUEUE._replace(
    family="asyncio",
    empty="asyncio.QueueEmpty",
    full="asyncio.QueueFull",
    ended="asyncio.QueueShutDown",
    has_timeouts=False,
)
_PROCESS_QUEUE = QueueType("", "process", lacks=_UNJOINABLE, is_foreign=False)
_PIPE_LACKS = _UNJOINABLE | words("full qsize put_nowait get_nowait join_thread cancel_join_thread")
_LOCKS = ("Lock", "RLock", "Condition", "Event", "Semaphore", "BoundedSemaphore", "Barrier")
_LOOP_METHODS = {
    "create_task": Schedules(),
    "run_until_complete": RunsLoop(is_new=False),
    "run_in_executor": Offloads(target=1),
    "call_soon": Starts("task", is_callback=True),
    "call_soon_threadsafe": Starts("task", is_callback=True, is_threadsafe=True),
    **each("", "call_later call_at", Starts("task", target=1, is_callback=True)),
}

LIBRARY = Library(
    packages=("queue", "threading", "asyncio", "multiprocessing", "concurrent"),
    rows={
        **queues("queue", ORDERS, THREAD_QUEUE),
        **queues("queue", "SimpleQueue", THREAD_QUEUE._replace(lacks=_PROCESS_ONLY | _UNJOINABLE | {"full"})),
        **queues("asyncio", ORDERS, ASYNCIO_QUEUE),
        **queues("multiprocessing", "Queue", _PROCESS_QUEUE),
        **queues("multiprocessing", "JoinableQueue", _PROCESS_QUEUE._replace(lacks=words("shutdown"))),
        **queues(
            "multiprocessing", "SimpleQueue", _PROCESS_QUEUE._replace(lacks=_PIPE_LACKS, has_timeouts=False)
        ),
        **queues("multiprocessing.Manager", "Queue JoinableQueue", THREAD_QUEUE._replace(family="manager")),
        **{
            f"{module}.{name}": Makes(name.removeprefix("Bounded").removeprefix("R").lower())
            for module in ("threading", "asyncio", "multiprocessing", "multiprocessing.Manager")
            for name in _LOCKS
            if (module, name) != ("asyncio", "RLock")
        },
        **each("threading", "Thread Timer", Makes("thread")),
        **each("threading", "_RLock _PyRLock _CRLock", SameAs("threading.RLock")),
        "threading.local": Makes("local"),
        "_thread.start_new_thread": Starts("thread", is_packed=True, is_daemon=True),
        "multiprocessing.Process": Makes("process"),
        **each("multiprocessing", "Pool ThreadPool", Makes("pool")),
        "multiprocessing.get_context": Gives("multiprocessing"),
        **each("multiprocessing", "Manager SyncManager", Gives("multiprocessing.Manager")),
        **each("concurrent.futures", "ThreadPoolExecutor ProcessPoolExecutor", Makes("executor")),
        "concurrent.futures.Future": Makes("future"),
        "concurrent.futures.wait": OnEach("join"),
        "concurrent.futures.as_completed": OnEach("join", gives_them=True),
        **each("asyncio", "Future loop.create_future", Makes("future")),
        "asyncio.TaskGroup": Makes("group"),
        **each("asyncio", "timeout timeout_at", Limits("TimeoutError")),
        **each("asyncio", "get_event_loop get_running_loop", Gives("asyncio.loop", is_current=True)),
        "asyncio.new_event_loop": Gives("asyncio.loop", is_new=True),
        "asyncio.all_tasks": ListsTasks(),
        "asyncio.run": RunsLoop(),
        "asyncio.Runner.run": RunsLoop(is_new=False),
        "asyncio.wait_for": Times(),
        "asyncio.to_thread": Offloads(),
        "asyncio.gather": Gathers(),
        "asyncio.wait": Gathers(is_spread=False, may_leave_some=True, keeps_errors=True),
        "asyncio.as_completed": Gathers(is_spread=False, may_leave_some=True),
        **each("asyncio", "shield wrap_future", Passes()),
        **each("asyncio", "create_task ensure_future Task", Schedules()),
        "asyncio.run_coroutine_threadsafe": Schedules(loop=1),
        **{f"asyncio.loop.{name}": row for name, row in _LOOP_METHODS.items()},
        **each("", "time.sleep asyncio.sleep", Sleeps()),
        "atexit.register": CallsBack("exit", is_once=True),
        "logging.getLogger": Makes("logger"),
        "logging.handlers.QueueHandler": Makes("log-sink"),
        "logging.handlers.QueueListener": Makes("listener"),
        "contextlib.suppress": Makes("suppress"),
        **each("contextlib", "closing aclosing", Makes("closer")),
        **each("contextlib", "ExitStack AsyncExitStack", Makes("exit-stack")),
        "contextvars.ContextVar": Makes("variable"),
        **each("contextvars", "copy_context Context", Gives("contextvars.Context")),
        "contextvars.Context.run": Calls(),
        "itertools.count": Makes("counter"),
        "socket.socket": Makes("socket"),
        "sqlite3.connect": Makes("connection"),
        "open": Makes("file"),
        "bytearray": Makes("list"),
        **{name: Makes(name) for name in ("object", "range", "enumerate", "zip")},
    },
    methods=_LOOP_METHODS,
)
