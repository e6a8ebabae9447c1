# expect: nothing
import datetime
import queue
import threading


class Desk(object):
    """Takes slips off a trolley and passes each to ``dispatch``."""

    def __init__(self):
        self.trolley = queue.Queue(5)
        threading.Thread(target=self._serve, daemon=True).start()

    def _serve(self):
        while True:
            slip = self.trolley.get()
            self.dispatch(slip)
            self.trolley.task_done()

    def dispatch(self, slip):
        self.handle(slip)


class ForgivingMixin(object):
    def dispatch(self, slip):
        try:
            super().dispatch(slip)
        except Exception as exc:
            self.queries.append((slip, exc))


class ReturnsDesk(ForgivingMixin, Desk):
    def __init__(self, today):
        self.today = today
        self.fines = {}
        self.queries = []
        super().__init__()

    def handle(self, slip):
        title, due = slip
        late = (self.today - datetime.date.fromisoformat(due)).days
        self.fines[title] = max(late, 0) * 15


if __name__ == "__main__":
    desk = ReturnsDesk(datetime.date(2024, 3, 10))
    for slip in [("Atlas", "2024-03-01"), ("Poems", "smudged"), ("Knots", "2024-04-01")]:
        desk.trolley.put(slip)
    desk.trolley.join()
    assert desk.fines == {"Atlas": 135, "Knots": 0}
    assert len(desk.queries) == 1
