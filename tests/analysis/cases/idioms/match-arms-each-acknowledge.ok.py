# expect: nothing
import logging
import queue
import threading


def registry(commands, table):
    while True:
        match commands.get():
            case ("set", key, value):
                table[key] = value
                commands.task_done()
            case ("stop",):
                commands.task_done()
                return
            case other:
                logging.warning("unknown command %r", other)
                commands.task_done()


commands, table = queue.Queue(4), {}
thread = threading.Thread(target=registry, args=(commands, table))
thread.start()
commands.put(("set", "a", 1))
commands.put(("what",))
commands.put(("stop",))
commands.join()
thread.join()
assert table == {"a": 1}
