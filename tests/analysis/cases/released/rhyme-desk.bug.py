# expect: borrowed-item-not-returned
import asyncio
import json

desk = None


class Poet:
    def __init__(self, seats):
        global desk
        self.seat_count = seats
        self.seats = None
        if desk is None:
            desk = self

    def drafts(self, wishes):
        try:
            for number in range(int(wishes["lines"])):
                yield json.dumps({"verse": f"{wishes['theme']} {number}"})
        except (ValueError, RuntimeError) as error:
            yield json.dumps({"problem": str(error)})

    def final_draft(self, wishes):
        return json.loads(list(self.drafts(wishes))[-1])


def leave_seat():
    desk.seats.release()


def take_seat():
    if desk.seats is None:
        desk.seats = asyncio.Semaphore(desk.seat_count)
    return desk.seats.acquire()


async def handle_poem(body):
    wishes = json.loads(body)
    await take_seat()
    poem = await asyncio.to_thread(desk.final_draft, wishes)
    leave_seat()
    return json.dumps(poem)


async def main():
    Poet(seats=2)
    for body in ('{"lines": 2}', '{"theme": "rain"}', '{"lines": 2, "theme": "fog"}'):
        try:
            print(await handle_poem(body))
        except Exception as error:
            print("request failed:", repr(error))


if __name__ == "__main__":
    asyncio.run(main())
