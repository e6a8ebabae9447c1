# expect: nothing
"""A Queue subclass that is filled and read by one thread only."""

import queue


class Letters(queue.Queue):
    def next_letter(self):
        if self.qsize() == 0:
            return ""
        return self.get()


letters = Letters(maxsize=3)
for letter in "cat":
    letters.put(letter)
assert [letters.next_letter() for _ in range(4)] == ["c", "a", "t", ""]
