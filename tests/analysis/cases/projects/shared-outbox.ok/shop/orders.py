from .state import events


async def place(article):
    await events.put(("ordered", article))
