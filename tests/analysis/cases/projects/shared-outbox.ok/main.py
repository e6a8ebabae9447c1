# expect: nothing
import asyncio

from shop import orders, state


async def main():
    await orders.place("book")
    print(await state.events.get())


asyncio.run(main())
