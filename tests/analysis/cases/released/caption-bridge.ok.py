# expect: nothing
import asyncio
import contextvars
import threading
import time
from queue import Full, Queue


def as_blocking(source):
    handoff = Queue(8)
    left = threading.Event()
    finished = object()
    scope = contextvars.copy_context()

    def offer(caption):
        while not left.is_set():
            try:
                handoff.put(caption, timeout=0.05)
                return True
            except Full:
                continue
        return False

    def background():
        async def relay():
            try:
                async for caption in source:
                    if not await asyncio.to_thread(offer, caption):
                        break
            finally:
                await asyncio.to_thread(offer, finished)

        scope.run(asyncio.run, relay())

    helper = threading.Thread(target=background, daemon=True)
    helper.start()
    try:
        while True:
            caption = handoff.get()
            if caption is finished:
                break
            yield caption
    finally:
        left.set()
        helper.join()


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
