# expect: nothing
import multiprocessing
import threading


class Tracked:
    def __init__(self):
        self._state_lock = threading.Lock()
        self.state = "new"

    def __getstate__(self):
        state = self.__dict__.copy()
        del state["_state_lock"]
        return state

    def __setstate__(self, state):
        self.__dict__.update(state)
        self._state_lock = threading.Lock()


class RenderTask(Tracked):
    def __init__(self, page):
        super().__init__()
        self.page = page


def serve(tasks):
    while True:
        task = tasks.get()
        try:
            print(task.page)
        finally:
            tasks.task_done()


class Farm:
    def __init__(self):
        self._tasks = multiprocessing.JoinableQueue(8)
        multiprocessing.Process(target=serve, args=(self._tasks,), daemon=True).start()

    def submit(self, task):
        self._tasks.put(task)

    def render(self, pages):
        for task in map(RenderTask, pages):
            self.submit(task)
        self._tasks.join()


if __name__ == "__main__":
    Farm().render([1, 2, 3])
