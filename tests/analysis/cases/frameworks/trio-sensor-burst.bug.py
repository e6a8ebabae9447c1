# expect: unhandled-empty-or-full
import queue
import trio


class Telemetry:
    def __init__(self):
        self.tx, self.rx = trio.open_memory_channel(4)
        self.dropped = 0
        self.sent = []

    def offer(self, reading):
        try:
            self.tx.send_nowait(reading)
        except queue.Full:
            self.dropped += 1

    async def upload(self):
        async for reading in self.rx:
            self.sent.append(reading)


async def main():
    telemetry = Telemetry()
    async with trio.open_nursery() as nursery:
        nursery.start_soon(telemetry.upload)
        with telemetry.tx:
            for reading in range(20):
                telemetry.offer(reading)
    assert len(telemetry.sent) + telemetry.dropped == 20


trio.run(main)
