# expect: task-done-outside-finally, worker-dies-on-error
import multiprocessing


class Renderer(multiprocessing.Process):
    def __init__(self, tasks):
        super().__init__(daemon=True)
        self.tasks = tasks

    def render(self, zoom, x):
        if x >= 2**zoom:
            raise ValueError("tile out of range")
        print("tile", zoom, x)

    def run(self):
        while True:
            tile = self.tasks.get()
            self.render(*tile)
            self.tasks.task_done()


if __name__ == "__main__":
    tasks = multiprocessing.JoinableQueue(32)
    for _ in range(2):
        Renderer(tasks).start()
    for tile in [(1, 0), (1, 5), (2, 3)]:
        tasks.put(tile)
    tasks.join()
