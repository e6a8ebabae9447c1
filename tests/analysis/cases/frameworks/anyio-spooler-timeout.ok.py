# expect: nothing
import queue
import anyio
from anyio import to_thread


class Spooler:
    def __init__(self):
        self.jobs = queue.Queue(maxsize=8)

    async def next_job(self, patience):
        try:
            return await to_thread.run_sync(self.jobs.get, True, patience)
        except queue.Empty:
            return None


async def main():
    spooler = Spooler()
    assert await spooler.next_job(0.1) is None
    await to_thread.run_sync(spooler.jobs.put, "invoice.pdf")
    await anyio.sleep(0.1)
    job = await spooler.next_job(0.3)
    assert job == "invoice.pdf", job


if __name__ == "__main__":
    anyio.run(main)
