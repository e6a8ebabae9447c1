# expect: nothing
"""empty() is only a shortcut: the get cannot block and losing the race is handled."""

import queue
import threading

tickets = queue.Queue(maxsize=20)


def stamp_all():
    while not tickets.empty():
        try:
            ticket = tickets.get_nowait()
        except queue.Empty:
            break
        print("stamped", ticket)


for number in range(20):
    tickets.put(number)
clerks = [threading.Thread(target=stamp_all) for _ in range(3)]
for clerk in clerks:
    clerk.start()
for clerk in clerks:
    clerk.join()
