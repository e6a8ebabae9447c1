"""async-timeout, the forerunner of `asyncio.timeout()`."""

from qlint.library.rows import Library, Limits, each

LIBRARY = Library(
    packages=("async_timeout",), rows=each("async_timeout", "timeout timeout_at", Limits("TimeoutError"))
)
