# expect: nothing
from queue import PriorityQueue


class Cell:
    def __init__(self, x, y):
        self.x, self.y = x, y

    def __lt__(self, other):
        return (self.x, self.y) < (other.x, other.y)

    def neighbours(self):
        return [Cell(self.x + 1, self.y), Cell(self.x, self.y + 1)]


def search(goal):
    fringe = PriorityQueue()
    fringe.put((0, Cell(0, 0)))
    seen = set()
    while not fringe.empty():
        cost, cell = fringe.get()
        if (cell.x, cell.y) == goal:
            return cost
        for step in cell.neighbours():
            if (step.x, step.y) not in seen:
                seen.add((step.x, step.y))
                fringe.put((cost + 1, step))


assert search((2, 2)) == 4
