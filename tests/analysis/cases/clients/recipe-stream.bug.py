# expect: sentinel-skipped-on-error
import asyncio
import time
from dataclasses import dataclass

COOKBOOK = {
    "pancakes": ["whisk the eggs", "add flour and milk", "fry until golden"],
    "omelette": ["beat the eggs", "cook gently"],
}


class RecipeNotFound(Exception):
    pass


@dataclass(frozen=True)
class Step:
    number: int
    text: str


class RecipeClient:
    def steps(self, dish):
        if dish not in COOKBOOK:
            raise RecipeNotFound(dish)
        for number, text in enumerate(COOKBOOK[dish], start=1):
            time.sleep(0.005)
            yield Step(number, text)


class AsyncRecipeClient:
    """Streams the blocking client's steps without holding up the event loop."""

    def __init__(self, client):
        self._client = client

    def _fetch(self, dish, emit):
        for step in self._client.steps(dish):
            emit(step)
        emit(None)

    async def steps(self, dish):
        loop = asyncio.get_running_loop()
        steps = asyncio.Queue()

        def emit(step):
            loop.call_soon_threadsafe(steps.put_nowait, step)

        fetching = asyncio.create_task(asyncio.to_thread(self._fetch, dish, emit))
        try:
            while (step := await steps.get()) is not None:
                yield step
        finally:
            await fetching


async def main():
    client = AsyncRecipeClient(RecipeClient())
    missing = []
    for dish in ("pancakes", "souffle", "omelette"):
        try:
            async for step in client.steps(dish):
                print(f"{dish} {step.number}: {step.text}")
        except RecipeNotFound:
            missing.append(dish)
    assert missing == ["souffle"], missing


if __name__ == "__main__":
    asyncio.run(main())
