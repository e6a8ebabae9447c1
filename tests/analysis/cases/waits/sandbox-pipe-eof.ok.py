# expect: nothing
import multiprocessing
import os


def _evaluate(conn, numbers):
    if len(numbers) > 3:
        os._exit(70)
    conn.send(sum(numbers))


class Sandbox:
    def run(self, numbers):
        ours, theirs = multiprocessing.Pipe()
        child = multiprocessing.Process(target=_evaluate, args=(theirs, numbers))
        child.start()
        theirs.close()
        try:
            return ours.recv()
        except EOFError:
            return None
        finally:
            child.join()
            ours.close()


if __name__ == "__main__":
    sandbox = Sandbox()
    assert sandbox.run([1, 2]) == 3
    assert sandbox.run([1, 2, 3, 4]) is None
