from .state import events


async def place(article):
    events.put(("ordered", article))
