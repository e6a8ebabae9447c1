# expect: unpicklable-item
import multiprocessing as mp
import operator

FACTORS = {"mile": 1.609, "yard": 0.000914}


def calculator(requests, answers):
    for unit, func, amount in iter(requests.get, None):
        answers.put((unit, func(amount)))


def to_kilometres(amounts):
    requests, answers = mp.Queue(10), mp.Queue(10)
    child = mp.Process(target=calculator, args=(requests, answers), daemon=True)
    child.start()
    results = []
    for unit, amount in amounts.items():
        factor = FACTORS[unit]
        requests.put((unit, lambda value: value * factor, amount))
        results.append(answers.get())
    requests.put(None)
    child.join()
    return sorted(results, key=operator.itemgetter(1))


if __name__ == "__main__":
    print(to_kilometres({"mile": 3, "yard": 800}))
