# expect: nothing
"""No maxsize is needed: exactly one item is ever put."""

import queue
import threading


def call_in_thread(function):
    answer = queue.Queue()

    def attempt():
        try:
            answer.put((True, function()))
        except BaseException as error:
            answer.put((False, error))

    threading.Thread(target=attempt).start()
    succeeded, value = answer.get()
    if not succeeded:
        raise value
    return value


assert call_in_thread(lambda: 6 * 7) == 42
