# expect: nothing
import asyncio


async def autosave(edits, versions):
    pending = []
    while True:
        try:
            async with asyncio.timeout(0.05):
                edit = await edits.get()
        except asyncio.TimeoutError:
            if pending:
                versions.append("".join(pending))
                pending = []
            continue
        if edit is None:
            versions.append("".join(pending))
            return
        pending.append(edit)


async def main():
    edits, versions = asyncio.Queue(maxsize=16), []
    saver = asyncio.create_task(autosave(edits, versions))
    for edit in ("Dear ", "Sam", ",", None):
        await edits.put(edit)
    await saver
    assert "".join(versions) == "Dear Sam,"


asyncio.run(main())
