"""What the standard library, and the libraries that mirror it, do."""

from __future__ import annotations

import builtins
import re
import sys
from functools import cache
from typing import NamedTuple

# An exception is known by the names of its class and the bases of that class.
Lineage = tuple[str, ...]


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


class QueueType(NamedTuple):
    name: str
    family: str  # "thread", "process", "manager", "asyncio", "bridge" or "unknown"
    order: str = "fifo"
    lacks: frozenset[str] = frozenset()

    @property
    def is_simple(self) -> bool:
        return self.name.endswith("SimpleQueue")

    @property
    def is_gevent(self) -> bool:
        return self.name.startswith("gevent")

    @property
    def crosses_processes(self) -> bool:
        return self.family in ("process", "manager")


def _queue(name: str, family: str, lacks: str) -> tuple[str, QueueType]:
    order = "lifo" if "Lifo" in name else "priority" if "Priority" in name else "fifo"
    return name, QueueType(name, family, order, frozenset(lacks.split()))


_PROCESS_ONLY = "close join_thread cancel_join_thread"
_ORDERS = ("Queue", "LifoQueue", "PriorityQueue")
QUEUE_TYPES = dict(
    [
        *(_queue(f"queue.{name}", "thread", _PROCESS_ONLY) for name in _ORDERS),
        *(_queue(f"asyncio.{name}", "asyncio", _PROCESS_ONLY) for name in _ORDERS),
        *(_queue(f"janus.{name}", "bridge", "") for name in _ORDERS),
        *(_queue(f"gevent.queue.{name}", "thread", "") for name in (*_ORDERS, "JoinableQueue")),
        _queue("queue.SimpleQueue", "thread", f"{_PROCESS_ONLY} full task_done join shutdown"),
        _queue("multiprocessing.Queue", "process", "task_done join shutdown"),
        _queue("multiprocessing.JoinableQueue", "process", "shutdown"),
        _queue(
            "multiprocessing.SimpleQueue",
            "process",
            "task_done join shutdown full qsize put_nowait get_nowait join_thread cancel_join_thread",
        ),
        _queue("multiprocessing.Manager.Queue", "manager", _PROCESS_ONLY),
        _queue("multiprocessing.Manager.JoinableQueue", "manager", _PROCESS_ONLY),
    ]
)
UNKNOWN_QUEUE = QueueType("queue", "unknown")

# What calling each of these makes.
KINDS = {
    **dict.fromkeys(QUEUE_TYPES, "queue"),
    **{
        f"{module}.{name}": name.removeprefix("Bounded").removeprefix("R").lower()
        for module in ("threading", "asyncio", "multiprocessing", "multiprocessing.Manager")
        for name in ("Lock", "RLock", "Condition", "Event", "Semaphore", "BoundedSemaphore", "Barrier")
    },
    "threading.Thread": "thread",
    "threading.Timer": "thread",
    "threading.local": "local",
    "multiprocessing.Process": "process",
    "multiprocessing.Pool": "pool",
    "multiprocessing.ThreadPool": "pool",
    "concurrent.futures.ThreadPoolExecutor": "executor",
    "concurrent.futures.ProcessPoolExecutor": "executor",
    "concurrent.futures.Future": "future",
    "asyncio.Future": "future",
    "asyncio.loop.create_future": "future",
    "asyncio.TaskGroup": "group",
    "asyncio.timeout": "deadline",
    "asyncio.timeout_at": "deadline",
    "async_timeout.timeout": "deadline",
    "contextlib.suppress": "suppress",
    "contextlib.ExitStack": "exit-stack",
    "contextlib.AsyncExitStack": "exit-stack",
    "itertools.count": "counter",
    "logging.getLogger": "logger",
    "logging.handlers.QueueHandler": "log-sink",
    "contextvars.ContextVar": "variable",
    "object": "object",
    "open": "file",
    "socket.socket": "socket",
    "sqlite3.connect": "connection",
    "range": "range",
    "enumerate": "enumerate",
    "zip": "zip",
    "bytearray": "list",
}
CONTAINER_TYPES = {
    **{name: name for name in ("list", "tuple", "set", "dict")},
    **dict.fromkeys(("sorted", "reversed", "copy.copy", "copy.deepcopy"), "list"),
    **dict.fromkeys(("frozenset", "weakref.WeakSet"), "set"),
    **dict.fromkeys((f"collections.{name}" for name in ("defaultdict", "OrderedDict", "Counter")), "dict"),
    "collections.deque": "deque",
}
THREAD_STARTERS = ("_thread.start_new_thread", "gevent.spawn", "eventlet.spawn")
TASK_STARTERS = tuple(
    f"asyncio.{name}"
    for name in _words(
        "create_task ensure_future Task gather to_thread run_coroutine_threadsafe as_completed"
    )
)
# Calls whose result offers the names of a module.
NAMESPACES = {
    "multiprocessing.get_context": "multiprocessing",
    "multiprocessing.Manager": "multiprocessing.Manager",
    "multiprocessing.SyncManager": "multiprocessing.Manager",
    "asyncio.get_event_loop": "asyncio.loop",
    "asyncio.get_running_loop": "asyncio.loop",
    "asyncio.new_event_loop": "asyncio.loop",
}
NEW_LOOP = "asyncio.new_event_loop"
RECORDS = _words(
    "dataclasses.dataclass attr.s attr.define attrs.define attrs.frozen attr.dataclass typing.NamedTuple"
    " pydantic.BaseModel"
)
# These leave a function to run at once, in its caller's thread.
PLAIN_DECORATORS = _words(
    "staticmethod classmethod property cached_property override final wraps contextmanager"
    " asynccontextmanager cache lru_cache"
)
PROCESS_POOLS = ("multiprocessing.Pool", "concurrent.futures.ProcessPoolExecutor")
MODULES = frozenset({"queue", "threading", "asyncio", "multiprocessing", "concurrent", "janus", "gevent"})
# What a snippet means by a name that it never imports.
CUSTOMARY = {
    **{name: f"queue.{name}" for name in (*_ORDERS, "SimpleQueue", "Empty", "Full")},
    **{name: f"threading.{name}" for name in ("Thread", "Lock", "Condition", "Event")},
    **{name: name for name in ("threading", "asyncio", "multiprocessing", "time", "logging", "itertools")},
    "sleep": "time.sleep",
}

_ALIASES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"^builtins\.", ""),
        (r"^(?:.*\b(?:six|future)\.moves\.queue|Queue|_queue)\b", "queue"),
        (r"^(?:torch\.multiprocessing|billiard|multiprocess)\b", "multiprocessing"),
        (r"^multiprocessing\.dummy\.(?:Joinable)?Queue$", "queue.Queue"),
        (r"^multiprocessing\.dummy\.Process$", "threading.Thread"),
        (r"^multiprocessing\.dummy\.Pool$", "multiprocessing.ThreadPool"),
        (r"^multiprocessing\.(?:queues|context|managers|pool|process|synchronize)\.", "multiprocessing."),
        (r"^(?:multiprocessing|gevent\.queue)\.(Empty|Full)$", r"queue.\1"),
        (r"^asyncio\.(?:queues|tasks|locks|exceptions)\.", "asyncio."),
        (r"^concurrent\.futures\.(?:thread|process)\.", "concurrent.futures."),
        (r"^(?:asyncio|concurrent\.futures)\.TimeoutError$", "TimeoutError"),
        (r"^janus\.SyncQueue(Empty|Full)$", r"queue.\1"),
        (r"^janus\.AsyncQueue(Empty|Full)$", r"asyncio.Queue\1"),
        (r"^typing_extensions\b", "typing"),
    )
]


@cache
def canonical(name: str) -> str:
    for pattern, replacement in _ALIASES:
        name = pattern.sub(replacement, name)
    return name


def is_third_party(name: str) -> bool:
    return "." in name and name.partition(".")[0] not in sys.stdlib_module_names


QUEUE_METHODS = _words(
    f"put put_nowait get get_nowait task_done join empty full qsize shutdown {_PROCESS_ONLY}"
)
ONLY_QUEUES_HAVE = _words("task_done get_nowait put_nowait qsize")
SIGNAL_METHODS = _words(
    "set clear is_set isSet wait wait_for notify notify_all notifyAll acquire release"
    " cancel terminate kill result exception is_alive done set_result set_exception"
)
ADDING_METHODS = _words("append appendleft add insert")
REMOVING_METHODS = _words("pop popleft popitem remove discard clear")
CHANGING_METHODS = (
    ADDING_METHODS | REMOVING_METHODS | _words("extend extendleft update setdefault sort reverse")
)
LOGGING_METHODS = _words("debug info warning warn error exception critical log trace success")
# These are taken not to raise, whatever they are called on.
SAFE_METHODS = _words(
    "get items keys values copy is_set is_alive done cancelled locked set clear release notify notify_all"
    " cancel isEnabledFor total_seconds discard setdefault get_lock set_name setDaemon setName is_closed"
    " is_running time add_done_callback"
)
TEXT_METHODS = _words(
    "upper lower strip lstrip rstrip split splitlines title replace format join startswith endswith encode"
    " center ljust rjust count capitalize partition"
)
SAFE_FUNCTIONS = _words(
    "len str repr bool isinstance issubclass type id hash hasattr getattr setattr callable abs round min max"
    " any all format bytes super vars map filter iter divmod ord chr"
    " time.time time.time_ns time.monotonic time.monotonic_ns time.perf_counter time.perf_counter_ns"
    " time.strftime datetime.datetime.now datetime.datetime.utcnow os.getpid sys.exc_info uuid.uuid4"
    " threading.current_thread threading.get_ident multiprocessing.current_process asyncio.current_task"
    " warnings.warn os.path.join os.path.basename os.path.exists typing.cast asyncio.loop.time"
    " sys.stdout.flush sys.stderr.flush sys.stderr.write asyncio.set_event_loop os.cpu_count"
)
LOGGING_MODULES = ("logging.", "loguru.", "structlog.")
SAFE_MODULES = (*LOGGING_MODULES, "traceback.", "random.", "inspect.")
STAND_INS = _words("print pprint.pprint time.sleep asyncio.sleep gevent.sleep sys.stdout.write")
EXITS = _words("sys.exit exit quit os._exit os.abort")
CLOCKS = re.compile(r"time\.(?:time|monotonic|perf_counter)(?:_ns)?|datetime\.datetime\.\w*now|.*loop\.time")

_EXCEPTION: Lineage = ("Exception", "BaseException")
ANY_ERROR: Lineage = ("*", *_EXCEPTION)
CANCELLED: Lineage = ("asyncio.CancelledError", "BaseException")
CLOSED: Lineage = ("GeneratorExit", "BaseException")
TIMEOUT: Lineage = ("TimeoutError", "OSError", *_EXCEPTION)
# Only a queue or a cancellation raises these, so unread code is not assumed to.
SIGNALS = _words(
    "queue.Empty queue.Full queue.ShutDown asyncio.QueueEmpty asyncio.QueueFull asyncio.QueueShutDown"
    " asyncio.CancelledError KeyboardInterrupt SystemExit GeneratorExit StopIteration StopAsyncIteration"
)


@cache
def lineage(name: str) -> Lineage:
    known = getattr(builtins, name, None)
    if isinstance(known, type) and issubclass(known, BaseException):
        return tuple(base.__name__ for base in known.__mro__[:-1])
    return CANCELLED if name == CANCELLED[0] else (name, *_EXCEPTION)


# What does input or output: whole packages, single functions, and methods.
IO_PACKAGES = _words(
    "socket ssl subprocess shutil urllib http sqlite3 smtplib ftplib imaplib gzip bz2 lzma zipfile tarfile"
    " tempfile select selectors fileinput requests httpx aiohttp urllib3 boto3 botocore grpc redis pymongo"
    " psycopg psycopg2 sqlalchemy paramiko serial zmq websocket websockets pika kafka aiofiles"
)
IO_FUNCTIONS = _words(
    "open io.open codecs.open os.open os.read os.write os.remove os.unlink os.rename os.replace os.mkdir"
    " os.makedirs os.rmdir os.stat os.listdir os.scandir os.fsync os.path.getsize os.path.getmtime"
    " asyncio.open_connection asyncio.create_subprocess_exec asyncio.create_subprocess_shell"
    " sys.stdin.read sys.stdin.readline"
)
IO_METHODS = _words(
    "read readline readlines readinto readexactly read_text read_bytes write writelines write_text"
    " write_bytes flush drain recv recv_into recvfrom send sendall sendto accept connect communicate"
    " request urlopen execute executemany commit raise_for_status unlink mkdir"
)
PARSING_FUNCTIONS = _words(
    "json.load json.loads json.dump json.dumps pickle.load pickle.loads pickle.dump struct.unpack"
    " struct.unpack_from base64.b64decode zlib.decompress ast.literal_eval bytes.fromhex decimal.Decimal"
    " datetime.datetime.strptime datetime.datetime.fromisoformat datetime.date.fromisoformat tomllib.loads"
    " xml.etree.ElementTree.fromstring xml.etree.ElementTree.parse ipaddress.ip_address"
)
ARITHMETIC_PACKAGES = _words("numpy torch jax")
IN_MEMORY_TYPES = _words(
    "list List tuple Tuple set Set frozenset dict Dict Sequence Mapping Collection str bytes"
)


PROTOCOLS = _words(
    "asyncio.Protocol asyncio.DatagramProtocol asyncio.BufferedProtocol asyncio.SubprocessProtocol"
)
