# expect: unawaited-queue-call
import asyncio
from janus import Queue as Bridge


class BarcodeReader:
    def __init__(self, sink):
        self.sink = sink

    def read(self, codes):
        try:
            for code in codes:
                self.sink.put(code)
        finally:
            self.sink.put(None)


async def checkout(codes):
    bridge = Bridge(16)
    reader = BarcodeReader(bridge.async_q)
    job = asyncio.get_running_loop().run_in_executor(None, reader.read, codes)
    basket = []
    while (code := await bridge.async_q.get()) is not None:
        basket.append(code)
    await job
    await bridge.aclose()
    return basket


assert asyncio.run(checkout(["401", "402"])) == ["401", "402"]
