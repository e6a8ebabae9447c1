# expect: nothing
import queue
import threading

WORDS = {"queue", "thread", "worker"}
state = {"todo": queue.Queue(20), "turn": threading.Lock(), "unknown": []}


def take():
    with state["turn"]:
        if state["todo"].empty():
            return None
        return state["todo"].get()


def check():
    for word in iter(take, None):
        if word not in WORDS:
            state["unknown"].append(word)


if __name__ == "__main__":
    for word in ("queue", "thraed", "worker", "wroker"):
        state["todo"].put(word)
    checkers = [threading.Thread(target=check) for _ in range(3)]
    for checker in checkers:
        checker.start()
    for checker in checkers:
        checker.join()
    assert sorted(state["unknown"]) == ["thraed", "wroker"]
