# expect: join-before-drain
import multiprocessing
import queue


def build_timetable(request):
    return [f"{request['line']} stop {n} at {n % 24:02d}:00" for n in range(int(request["stops"]))]


def isolated_entry(outcome, request):
    try:
        outcome.put(("good", build_timetable(request)))
    except Exception as error:
        outcome.put(("bad", repr(error)))


def run_isolated(request):
    context = multiprocessing.get_context("spawn")
    outcome = context.Queue()
    child = context.Process(target=isolated_entry, args=(outcome, request))
    child.start()
    child.join()
    if child.exitcode != 0:
        raise RuntimeError(f"exporter crashed with {child.exitcode}")
    try:
        state, body = outcome.get(timeout=1)
    except queue.Empty:
        raise RuntimeError("exporter sent nothing") from None
    if state == "bad":
        raise RuntimeError(body)
    return body


def export_job(request):
    rows = run_isolated(request)
    return {"line": request["line"], "rows": len(rows)}


def main():
    for request in ({"line": "tram", "stops": "20"}, {"line": "coach", "stops": "9000"}):
        print(export_job(request))


if __name__ == "__main__":
    main()
