# expect: nothing
"""A refill that fails goes back in line, three tries at most."""

import asyncio
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Refill:
    medicine: str
    tries: int = 0


async def dispense(refill):
    await asyncio.sleep(0)
    if refill.tries < {"drops": 0, "cream": 2}[refill.medicine]:
        raise TimeoutError("the stockroom is busy")


async def pharmacist(line, outcomes):
    while True:
        refill = await line.get()
        try:
            await dispense(refill)
        except Exception as error:
            if refill.tries < 2:
                # The line has a place for every refill, and this one has just left its own.
                line.put_nowait(replace(refill, tries=refill.tries + 1))
            else:
                outcomes.append((refill.medicine, type(error).__name__))
        else:
            outcomes.append((refill.medicine, "ready"))
        line.task_done()


async def fill(medicines):
    line, outcomes = asyncio.Queue(len(medicines)), []
    for refill in map(Refill, medicines):
        line.put_nowait(refill)
    tasks = {asyncio.create_task(pharmacist(line, outcomes)) for _ in range(2)}
    await line.join()
    # asyncio.run cancels the pharmacists, who are idle by now.
    print(len(tasks), "pharmacists are free")
    return dict(outcomes)


result = asyncio.run(fill(["cream", "tonic", "drops"]))
assert result == {"cream": "ready", "tonic": "KeyError", "drops": "ready"}
