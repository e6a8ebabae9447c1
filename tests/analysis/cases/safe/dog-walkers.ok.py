# expect: nothing
"""Walkers go home once booking has ended and the list is clear."""

import queue
import threading
from concurrent.futures import ThreadPoolExecutor


def bookings(diary, booking):
    while True:
        ended = booking.done()
        try:
            yield diary.get(timeout=0.02)
        except queue.Empty:
            if ended:
                return


def take_bookings(diary, messages):
    for message in messages:
        dog, minutes = message.split(":")
        diary.put((dog, minutes))


def walk(diary, booking, mine):
    mine.minutes = 0
    for dog, minutes in bookings(diary, booking):
        try:
            mine.minutes += int(minutes)
        except Exception:
            print("ring the owner of", dog)
    return mine.minutes


def day(messages):
    diary, mine = queue.Queue(2), threading.local()
    with ThreadPoolExecutor(max_workers=3) as pool:
        booking = pool.submit(take_bookings, diary, messages)
        walkers = [pool.submit(walk, diary, booking, mine) for _ in range(2)]
    booking.result()
    return sum(walker.result() for walker in walkers)


assert day(["Rex:30", "Bean:a while", "Juno:45", "Moss:15"]) == 90
try:
    day(["Rex:30", "wrong number"])
except ValueError as error:
    print("booking stopped:", error)
