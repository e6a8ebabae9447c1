# expect: nothing
import asyncio


async def plot(tracks, drawn):
    while True:
        match await tracks.get():
            case ("points", points):
                drawn.extend(points)
            case ("end", _):
                return


async def record(tracks):
    buffer = []
    for step in range(10):
        buffer.append((step, step * 2))
        if len(buffer) == 4:
            await tracks.put(("points", buffer[:]))
            buffer.clear()
    await tracks.put(("points", buffer))
    await tracks.put(("end", None))


async def main():
    tracks, drawn = asyncio.Queue(maxsize=2), []
    await asyncio.gather(record(tracks), plot(tracks, drawn))
    assert len(set(drawn)) == 10


asyncio.run(main())
