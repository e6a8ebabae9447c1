# expect: dead-process-wait
"""Render knitting charts in a helper process that loads a stitch set on start-up."""

import multiprocessing
import sys

STITCH_SETS = {"basic": {"k": "|", "p": "-"}, "lace": {"k": "|", "p": "-", "y": "o"}}


class RendererFailed(RuntimeError):
    pass


class Renderer(multiprocessing.Process):
    def __init__(self, stitch_set, rows):
        super().__init__(daemon=True)
        self.stitch_set = stitch_set
        self.rows = rows
        self._chart = multiprocessing.Queue(maxsize=1)

    def _load_symbols(self):
        if self.stitch_set not in STITCH_SETS:
            print(f"no stitch set called {self.stitch_set}", file=sys.stderr)
            sys.exit(2)
        return STITCH_SETS[self.stitch_set]

    def run(self):
        symbols = self._load_symbols()
        lines = ["".join(symbols.get(stitch, "?") for stitch in row) for row in self.rows]
        self._chart.put("\n".join(lines))

    def result(self):
        return self._chart.get()


def render(stitch_set, rows):
    renderer = Renderer(stitch_set, rows)
    renderer.start()
    chart = renderer.result()
    renderer.join()
    return chart


def render_with_fallback(stitch_set, rows):
    try:
        return render(stitch_set, rows)
    except RendererFailed:
        return render("basic", rows)


def main():
    rows = ["kkpp", "ppkk"]
    assert render_with_fallback("lace", rows) == "||--\n--||"
    assert render_with_fallback("aran", rows) == "||--\n--||"
    print("two charts drawn")


if __name__ == "__main__":
    main()
