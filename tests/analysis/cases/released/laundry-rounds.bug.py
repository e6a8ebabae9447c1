# expect: missing-task-done
import asyncio
import json


class Attendant:
    def __init__(self, baskets, wash, hands=2):
        self.baskets = baskets
        self.wash = wash
        self.hands = hands
        self.tasks = []

    def start(self):
        self.tasks = [asyncio.create_task(self.work()) for _ in range(self.hands)]

    def read_label(self, basket):
        return json.loads(basket)

    async def work(self):
        while True:
            try:
                basket = await self.baskets.get()
                load = self.read_label(basket)
                load["tries"] = load.get("tries", 0) + 1
            except asyncio.CancelledError:
                break
            except Exception as err:
                print("unreadable label:", err)
                continue
            try:
                await self.wash(load)
            except Exception as err:
                print("wash failed:", err)
            finally:
                self.baskets.task_done()

    async def stop(self):
        for task in self.tasks:
            task.cancel()
        await asyncio.gather(*self.tasks, return_exceptions=True)


async def wash(load):
    await asyncio.sleep(0.01)
    print("washed", load["room"])


async def main():
    baskets = asyncio.Queue(8)
    attendant = Attendant(baskets, wash)
    attendant.start()
    for basket in ('{"room": 12}', '{"room": ', '{"room": 31}'):
        await baskets.put(basket)
    await baskets.join()
    await attendant.stop()


asyncio.run(main())
