# expect: nothing
"""Build a wardrobe in dependency order. No job ever waits for another."""

import graphlib
import queue
import threading

STEPS = {
    "doors": {"frame", "hinges"},
    "shelves": {"frame"},
    "frame": {"unpack"},
    "hinges": {"unpack"},
}


def helper(todo, done, minutes):
    for step in iter(todo.get, None):
        try:
            outcome = minutes[step]
        except Exception as error:
            outcome = error
        done.put((step, outcome))


def assemble(minutes, helpers=2):
    plan = graphlib.TopologicalSorter(STEPS)
    plan.prepare()
    room = len(set(STEPS).union(*STEPS.values())) + helpers
    todo, done = queue.Queue(room), queue.Queue(room)
    crew = [threading.Thread(target=helper, args=(todo, done, minutes)) for _ in range(helpers)]
    for person in crew:
        person.start()
    spent = 0
    try:
        while plan.is_active():
            for step in plan.get_ready():
                todo.put(step)
            step, outcome = done.get()
            if isinstance(outcome, Exception):
                raise outcome
            spent += outcome
            plan.done(step)
    finally:
        for _ in crew:
            todo.put(None)
        for person in crew:
            person.join()
    return spent


assert assemble(dict(unpack=5, frame=30, hinges=10, doors=15, shelves=10)) == 70
try:
    assemble(dict(unpack=5, frame=30))
except KeyError as error:
    print("missing from the leaflet:", error)
