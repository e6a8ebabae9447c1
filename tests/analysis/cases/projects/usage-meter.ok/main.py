# expect: nothing
import asyncio

from api import Api
from billing import Ledger
from pool import run_all


async def main():
    ledger = Ledger()
    await run_all([{"user": "ann", "units": 1} for _ in range(12)], Api(ledger).handle)
    assert ledger.total("ann") == 24


asyncio.run(main())
