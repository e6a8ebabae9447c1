"""How many sentinels are sent by the time that the workers are joined, however that is written."""

import pytest
from pairs import Pair

POOL = """
    jobs = queue.Queue(9)
    names = ["a", "b"]

    def work():
        while (job := jobs.get()) is not None:
            print(job)

    pool = [threading.Thread(target=work) for _ in range(3)]
    for thread in pool:
        thread.start()
    HERE
    for thread in pool:
        thread.join()
    """
EACH = "for job in {}: jobs.put(job)"
ONE_FOR_EACH = "for _ in {}: jobs.put(None)"
WAYS = {
    "spread": (EACH.format("[*names, *[None] * 3]"), EACH.format("[*names, None]")),
    "written out": (EACH.format("[*names, None, None, None]"), EACH.format("[*names, None, None]")),
    "added": (EACH.format("names + [None] * len(pool)"), EACH.format("names + [None]")),
    "appended": (
        "names.extend([None] * 3)\n" + EACH.format("names"),
        "names.append(None)\n" + EACH.format("names"),
    ),
    "all but the first": (ONE_FOR_EACH.format("pool[:]"), ONE_FOR_EACH.format("pool[1:]")),
    "all but the last": (
        "jobs.put(None)\n" + ONE_FOR_EACH.format("pool[:-1]"),
        ONE_FOR_EACH.format("pool[:-1]"),
    ),
    "by recursion": (
        "def stop(left):\n    if left: jobs.put(None); stop(left - 1)\nstop(3)",
        "jobs.put(None)",
    ),
    "joined in turn": (ONE_FOR_EACH.format("pool"), "for thread in pool: jobs.put(None); thread.join()"),
}


@pytest.mark.parametrize("way", WAYS)
def test_only_a_shortage_is_reported(tmp_path, way):
    Pair("QL301", *WAYS[way], POOL, is_packaged=False).check(tmp_path)


def test_a_worker_with_a_queue_of_its_own_can_be_joined_in_turn(tmp_path):
    program = """
        class Clerk(threading.Thread):
            def __init__(self, tray):
                super().__init__()
                self.tray = tray

            def run(self):
                while (form := self.tray.get()) is not None:
                    print(form)

            def stop(self):
                self.tray.put(None)
                self.join()

        shared = queue.Queue(9)
        clerks = [Clerk(HERE) for _ in range(3)]
        for clerk in clerks:
            clerk.start()
        for clerk in clerks:
            clerk.stop()
        """
    Pair("QL301", "queue.Queue(9)", "shared", program, is_packaged=False).check(tmp_path)
