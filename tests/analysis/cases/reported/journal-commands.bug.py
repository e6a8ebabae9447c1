# expect: missing-task-done
import enum
import queue
import threading


class Op(enum.Enum):
    WRITE = 1
    ROTATE = 2
    CLOSE = 3


commands = queue.Queue(20)
segments = [[]]


def journal():
    while True:
        match commands.get():
            case (Op.WRITE, line):
                segments[-1].append(line)
            case (Op.ROTATE, _):
                segments.append([])
            case (Op.CLOSE, _):
                return
        commands.task_done()


thread = threading.Thread(target=journal)
thread.start()
commands.put((Op.WRITE, "boot"))
commands.put((Op.ROTATE, None))
commands.put((Op.WRITE, "ready"))
commands.put((Op.CLOSE, None))
commands.join()
thread.join()
