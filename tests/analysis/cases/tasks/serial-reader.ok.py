# expect: nothing
import asyncio
import io


def read_port(port, emit):
    try:
        for line in port:
            emit(line.strip())
    finally:
        emit(None)


async def main():
    loop = asyncio.get_running_loop()
    frames = asyncio.Queue(maxsize=2)

    def emit(frame):
        asyncio.run_coroutine_threadsafe(frames.put(frame), loop).result()

    port = io.StringIO("T=20\nT=21\n\nT=19\n")
    reader = loop.run_in_executor(None, read_port, port, emit)
    seen = []
    while (frame := await frames.get()) is not None:
        seen.append(frame)
    await reader
    assert len(seen) == 4


asyncio.run(main())
