# expect: leaked-worker
import asyncio
import contextvars
import threading
import time
from queue import Queue


def as_blocking(source):
    handoff = Queue()
    finished = object()
    scope = contextvars.copy_context()

    def background():
        async def relay():
            try:
                async for caption in source:
                    handoff.put(caption)
            finally:
                handoff.put(finished)

        scope.run(asyncio.run, relay())

    helper = threading.Thread(target=background, daemon=True)
    helper.start()
    while True:
        caption = handoff.get()
        if caption is finished:
            break
        yield caption


async def transcribe(minutes, bill):
    for minute in range(minutes):
        await asyncio.sleep(0.01)
        bill.append(minute)
        yield f"caption {minute}"


def main():
    bill = []
    captions = as_blocking(transcribe(1000, bill))
    print(next(captions))
    captions.close()
    charged = len(bill)
    time.sleep(0.3)
    if len(bill) > charged:
        raise SystemExit("still transcribing for nobody")


main()
