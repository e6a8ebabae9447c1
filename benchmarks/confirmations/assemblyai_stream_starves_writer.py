"""Show that assemblyai's async `stream()` sends nothing until a plain iterable is used up.

The server is a local mock in a thread of its own, which counts the chunks that reach it.

Needs `pip install assemblyai==1.8.2 websockets==15.0.1`. Exits 0 only if the bug shows.
"""

import asyncio
import os
import sys
import threading
import time

from assemblyai.streaming.v3 import AsyncRealTimeTranscriber, RealTimeParameters, RealTimeTranscriberOptions
from websockets.sync.server import serve

LIMIT = 20
CHUNKS = 40
PAUSE = 0.05
SILENCE = bytes(1600)
received = []


def listen(connection):
    for message in connection:
        received.append(message)


def plain_microphone():
    for _ in range(CHUNKS):
        yield SILENCE
        time.sleep(PAUSE)


async def async_microphone():
    for _ in range(CHUNKS):
        yield SILENCE
        await asyncio.sleep(PAUSE)


async def attempt(label, host, audio):
    """Return how many chunks had arrived when the audio ended, and how many a second later."""
    received.clear()
    client = AsyncRealTimeTranscriber(RealTimeTranscriberOptions(api_key="unused", api_host=host))
    await client.connect(RealTimeParameters(sample_rate=16000))
    await client.stream(audio)
    during = len(received)
    await asyncio.sleep(1)
    after = len(received)
    await client.disconnect()
    print(
        f"{label}: {during} of {CHUNKS} chunks arrived during {CHUNKS * PAUSE:g} s of audio, {after} in all"
    )
    return during, after


async def main():
    with serve(listen, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        host = f"ws://127.0.0.1:{server.socket.getsockname()[1]}"
        control, _ = await attempt("control, async generator", host, async_microphone())
        faulty = await attempt("plain generator", host, plain_microphone())
    return control > CHUNKS // 2 and faulty == (0, CHUNKS)


if __name__ == "__main__":
    os.environ["no_proxy"] = "*"
    confirmed = asyncio.run(asyncio.wait_for(main(), LIMIT))
    print("confirmed" if confirmed else "not confirmed")
    sys.exit(0 if confirmed else 1)
