# expect: nothing
import functools
import queue
import threading

_calls = queue.Queue(100)


def _runner():
    while True:
        call = _calls.get()
        try:
            call()
        except Exception as exc:
            print("background call failed:", exc)
        finally:
            _calls.task_done()


def background(fn):
    @functools.wraps(fn)
    def wrapper(*args):
        _calls.put(functools.partial(fn, *args))

    return wrapper


@background
def notify(user):
    print("mail to", user)


_thread = threading.Thread(target=_runner)
_thread.daemon = True
_thread.start()
notify("ann")
_calls.join()
