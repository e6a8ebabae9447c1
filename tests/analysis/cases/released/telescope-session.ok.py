# expect: nothing
import asyncio
import pathlib
import tempfile


class MountError(Exception):
    pass


class MountInUse(MountError):
    pass


class Mount:
    def __init__(self, chart):
        self._chart = chart
        self._claim = asyncio.Lock()
        self.stars = []

    async def align(self):
        try:
            text = await asyncio.to_thread(self._chart.read_text)
        except OSError as error:
            raise MountError(str(error)) from None
        self.stars = text.split()

    async def park(self):
        self.stars = []

    async def __aenter__(self):
        if self._claim.locked():
            raise MountInUse("another session has the mount")
        await self._claim.acquire()
        try:
            await self.align()
        except Exception:
            self._claim.release()
            raise
        return self

    async def __aexit__(self, kind, error, trace):
        try:
            await self.park()
        finally:
            self._claim.release()


async def main():
    with tempfile.TemporaryDirectory() as folder:
        chart = pathlib.Path(folder, "chart.txt")
        mount = Mount(chart)
        for _ in range(4):
            try:
                async with mount:
                    print(mount.stars)
                    return
            except MountError as error:
                print("trying again:", error)
                chart.write_text("vega deneb altair")
    raise SystemExit("the mount never became free")


if __name__ == "__main__":
    asyncio.run(main())
