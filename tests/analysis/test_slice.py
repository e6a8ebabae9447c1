"""What the slice and the memory of calls pass over in a package must not hide a hang."""

from qlint.analysis.session import Session

SESSION = """
import asyncio

class Session:
    def __init__(self):
        self._events, self._closed, self._error = asyncio.Queue(5), False, None

    async def send(self, event):
        await self._events.put(event)

    async def __aiter__(self):
        while not self._closed:
            if self._error:
                await self._clean_up()
                raise self._error
            yield await self._events.get()

    def fail(self, error):
        self._error = error

    async def close(self):
        await self._clean_up()

    async def _clean_up(self):
        self._closed = True
"""


def test_a_stop_flag_is_set_by_others_through_a_helper_that_the_consumer_calls_too(tmp_path):
    (tmp_path / "__init__.py").touch()
    (tmp_path / "session.py").write_text(SESSION)
    findings = Session().analyse(str(tmp_path / "session.py"))
    assert "QL303" in {finding.code for finding in findings}
