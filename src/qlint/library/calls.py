"""What ordinary functions and methods do: whether they can fail, change a container or use the network."""

from __future__ import annotations

import re

from qlint.library.index import ROWS
from qlint.library.rows import Sleeps, words
from qlint.library.tables.standard import ORDERS

CONTAINER_TYPES = {
    **{name: name for name in ("list", "tuple", "set", "dict")},
    **dict.fromkeys(("sorted", "reversed", "copy.copy", "copy.deepcopy"), "list"),
    **dict.fromkeys(("frozenset", "weakref.WeakSet"), "set"),
    **dict.fromkeys((f"collections.{name}" for name in ("defaultdict", "OrderedDict", "Counter")), "dict"),
    **dict.fromkeys(("weakref.WeakValueDictionary", "weakref.WeakKeyDictionary"), "dict"),
    "collections.deque": "deque",
}
# These give one element of a collection, or some of them, by the position of that collection.
PICK_ONE = dict.fromkeys(words("min max next random.choice heapq.heappop"), 0)
PICK_SOME = {
    **dict.fromkeys(words("itertools.cycle itertools.islice random.sample random.choices"), 0),
    **dict.fromkeys(words("filter itertools.filterfalse itertools.takewhile itertools.dropwhile"), 1),
}
RECORDS = words(
    "dataclasses.dataclass attr.s attr.define attrs.define attrs.frozen attr.dataclass typing.NamedTuple"
    " pydantic.BaseModel"
)
# These leave a function to run at once, in its caller's thread.
PLAIN_DECORATORS = words(
    "staticmethod classmethod property cached_property override final wraps contextmanager"
    " asynccontextmanager cache lru_cache setter"
)
PROPERTIES = words("property cached_property")
MANAGERS = words("contextmanager asynccontextmanager")
PROCESS_POOLS = ("multiprocessing.Pool", "concurrent.futures.ProcessPoolExecutor")
# What a snippet means by a name that it never imports.
CUSTOMARY = {
    **{name: f"queue.{name}" for name in (*ORDERS.split(), "SimpleQueue", "Empty", "Full")},
    **{name: f"threading.{name}" for name in ("Thread", "Lock", "Condition", "Event")},
    **{name: name for name in ("threading", "asyncio", "multiprocessing", "time", "logging", "itertools")},
    "sleep": "time.sleep",
}

QUEUE_METHODS = words(
    "put put_nowait get get_nowait task_done join empty full qsize shutdown"
    " close join_thread cancel_join_thread"
)
ONLY_QUEUES_HAVE = words("task_done get_nowait put_nowait qsize")
SIGNAL_METHODS = words(
    "set clear is_set isSet wait wait_for notify notify_all notifyAll acquire release"
    " cancel terminate kill interrupt result exception is_alive done cancelled set_result set_exception"
)
ADDING_METHODS = words("append appendleft add insert")
REMOVING_METHODS = words("pop popleft popitem remove discard clear")
CHANGING_METHODS = (
    ADDING_METHODS | REMOVING_METHODS | words("extend extendleft update setdefault sort reverse")
)
LOGGING_METHODS = words("debug info warning warn error exception critical log trace success")
# These are taken not to raise, whatever they are called on.
SAFE_METHODS = words(
    "get items keys values copy is_set is_alive done cancelled locked set clear release notify notify_all"
    " cancel isEnabledFor total_seconds discard setdefault get_lock set_name setDaemon setName is_closed"
    " is_running time add_done_callback getMessage"
)
TEXT_METHODS = words(
    "upper lower strip lstrip rstrip split splitlines title replace format join startswith endswith encode"
    " center ljust rjust count capitalize partition"
)
SAFE_FUNCTIONS = words(
    "len str repr bool isinstance issubclass type id hash hasattr getattr setattr callable abs round min max"
    " any all format bytes super vars map filter iter divmod ord chr"
    " time.time time.time_ns time.monotonic time.monotonic_ns time.perf_counter time.perf_counter_ns"
    " time.strftime datetime.datetime.now datetime.datetime.utcnow os.getpid sys.exc_info uuid.uuid4"
    " threading.current_thread threading.get_ident multiprocessing.current_process asyncio.current_task"
    " warnings.warn os.path.join os.path.basename os.path.exists typing.cast asyncio.loop.time"
    " sys.stdout.flush sys.stderr.flush sys.stderr.write asyncio.set_event_loop os.cpu_count"
    " atexit.unregister"
)
LOGGING_MODULES = ("logging.", "loguru.", "structlog.")
SAFE_MODULES = (*LOGGING_MODULES, "traceback.", "random.", "inspect.")
_SLEEPS = frozenset(name for name, row in ROWS.items() if isinstance(row, Sleeps))
STAND_INS = _SLEEPS | words("print pprint.pprint sys.stdout.write")
EXITS = words("sys.exit exit quit os._exit os.abort")
CLOCKS = re.compile(r"time\.(?:time|monotonic|perf_counter)(?:_ns)?|datetime\.datetime\.\w*now|.*loop\.time")

# What does input or output: whole packages, single functions, and methods.
IO_PACKAGES = words(
    "socket ssl subprocess shutil urllib http sqlite3 smtplib ftplib imaplib gzip bz2 lzma zipfile tarfile"
    " tempfile select selectors fileinput requests httpx aiohttp urllib3 boto3 botocore grpc redis pymongo"
    " psycopg psycopg2 sqlalchemy paramiko serial zmq websocket websockets pika kafka aiofiles"
)
IO_FUNCTIONS = words(
    "open io.open codecs.open os.open os.read os.write os.remove os.unlink os.rename os.replace os.mkdir"
    " os.makedirs os.rmdir os.stat os.listdir os.scandir os.fsync os.path.getsize os.path.getmtime"
    " asyncio.open_connection asyncio.create_subprocess_exec asyncio.create_subprocess_shell"
    " sys.stdin.read sys.stdin.readline sqlite3.connect subprocess.Popen zipfile.ZipFile gzip.GzipFile"
    " smtplib.SMTP smtplib.SMTP_SSL imaplib.IMAP4 imaplib.IMAP4_SSL serial.Serial pika.BlockingConnection"
    " numpy.load numpy.loadtxt numpy.genfromtxt numpy.fromfile numpy.memmap numpy.save numpy.savez"
    " numpy.savez_compressed torch.load torch.save joblib.load joblib.dump h5py.File PIL.Image.open"
    " pandas.read_csv pandas.read_json pandas.read_parquet pandas.read_excel pandas.read_sql"
    " pandas.read_pickle pyarrow.parquet.read_table pyarrow.parquet.write_table imageio.imread"
    " soundfile.read soundfile.write librosa.load rasterio.open av.open"
)
IO_METHODS = words(
    "read readline readlines readinto readexactly read_text read_bytes write writelines write_text"
    " write_bytes flush drain recv recv_into recvfrom send sendall sendto accept connect communicate"
    " request urlopen execute executemany commit raise_for_status unlink mkdir open fetchone fetchmany"
    " fetchall to_parquet"
)
# A `get()` is a request, and no lookup, on one of these or with one of those arguments.
CLIENTS = words(
    "requests.Session requests.session httpx.Client httpx.AsyncClient aiohttp.ClientSession redis.Redis"
    " redis.StrictRedis redis.from_url redis.Redis.from_url"
)
REQUEST_ARGUMENTS = words("url params headers timeout stream auth verify allow_redirects follow_redirects")
PARSING_FUNCTIONS = words(
    "json.load json.loads json.dump json.dumps pickle.load pickle.loads pickle.dump struct.unpack"
    " struct.unpack_from base64.b64decode zlib.decompress ast.literal_eval bytes.fromhex decimal.Decimal"
    " datetime.datetime.strptime datetime.datetime.fromisoformat datetime.date.fromisoformat tomllib.loads"
    " xml.etree.ElementTree.fromstring xml.etree.ElementTree.parse ipaddress.ip_address"
    " yaml.load yaml.safe_load orjson.loads ujson.loads msgpack.unpackb"
)
WAITING_METHODS = words("wait result get join")
ARITHMETIC_PACKAGES = words("numpy torch jax")
IN_MEMORY_TYPES = words(
    "list List tuple Tuple set Set frozenset dict Dict Sequence Mapping Collection str bytes"
)


PROTOCOLS = words(
    "asyncio.Protocol asyncio.DatagramProtocol asyncio.BufferedProtocol asyncio.SubprocessProtocol"
)
# The protocols of connections, which a peer can drop, and the method by which each is given its data.
RECEIVERS = {"asyncio.Protocol": "data_received", "asyncio.BufferedProtocol": "buffer_updated"}
