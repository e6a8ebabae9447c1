# expect: nothing
"""multiprocessing.SimpleQueue takes no maxsize; it is read before the child is joined."""

import multiprocessing


def count_up(channel):
    try:
        for number in range(100):
            channel.put(number)
    finally:
        channel.put(None)


if __name__ == "__main__":
    context = multiprocessing.get_context("spawn")
    channel = context.SimpleQueue()
    child = context.Process(target=count_up, args=(channel,))
    child.start()
    total = sum(iter(channel.get, None))
    child.join()
    assert total == 4950
