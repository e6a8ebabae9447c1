# expect: worker-dies-on-error
import asyncio
from collections import namedtuple

Wanted = namedtuple("Wanted", "title answer")


class Locator:
    def __init__(self, search):
        self.search = search
        self.loop = asyncio.get_running_loop()
        self.wanted = []
        self.rounds = set()

    def locate(self, title):
        answer = self.loop.create_future()
        self.wanted.append(Wanted(title, answer))
        if len(self.wanted) == 1:
            self.loop.call_soon(begin_round, self)
        return answer


def begin_round(locator):
    wanted, locator.wanted = locator.wanted, []
    task = asyncio.ensure_future(run_round(locator, wanted))
    locator.rounds.add(task)
    task.add_done_callback(locator.rounds.discard)


async def run_round(locator, wanted):
    try:
        shelves = list(await locator.search([w.title for w in wanted]))
        if len(shelves) != len(wanted):
            raise TypeError("one shelf per title expected")
        for w, shelf in zip(wanted, shelves):
            w.answer.set_result(shelf)
    except Exception as err:
        refuse_round(wanted, err)


def refuse_round(wanted, err):
    for w in wanted:
        w.answer.set_exception(err)


async def catalogue(titles):
    await asyncio.sleep(0.1)
    return [title[0].upper() for title in titles]


async def visitor(locator, title):
    return await locator.locate(title)


async def main():
    locator = Locator(catalogue)
    leaves = asyncio.create_task(visitor(locator, "atlas"))
    stays = asyncio.create_task(visitor(locator, "herbal"))
    await asyncio.sleep(0.02)
    leaves.cancel()
    print(await stays)


asyncio.run(main())
