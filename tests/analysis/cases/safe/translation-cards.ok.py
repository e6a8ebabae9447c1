# expect: nothing
"""Make flash cards. The first task to end, feeder or translator, ends them all."""

import asyncio

WORDS = {"cat": "gato", "bread": "pan", "rain": "lluvia"}


async def translator(words, cards):
    while True:
        word = await words.get()
        cards[word] = await asyncio.to_thread(WORDS.__getitem__, word)
        words.task_done()


async def feed(words, lesson):
    for word in lesson:
        await words.put(word)
    await words.join()


async def make_cards(lesson):
    words, cards = asyncio.Queue(2), {}
    tasks = [asyncio.create_task(translator(words, cards)) for _ in range(2)]
    tasks.append(asyncio.create_task(feed(words, lesson)))
    try:
        await next(asyncio.as_completed(tasks))
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    return cards


with asyncio.Runner() as runner:
    assert runner.run(make_cards(list(WORDS))) == WORDS
    try:
        runner.run(make_cards(["cat", "kettle", "sock", "rain", "bread", "cat", "rain"]))
    except KeyError as error:
        print("not in the dictionary:", error)
