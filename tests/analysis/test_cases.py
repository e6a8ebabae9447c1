"""Whole programs. The first line of each names the rules that it should get, or says "nothing"."""

from pathlib import Path

import pytest
from linting import lint_files

CASES = sorted(path for path in (Path(__file__).parent / "cases").glob("[a-z]*/[a-z]*"))
KNOWN_WRONG = {
    "clients/coffee-loyalty-server.bug.py": "an update of an object that a task finds in a table",
    "clients/flight-fare-search.bug.py": "an empty queue that is looked at only after a timeout",
    "clients/shop-analytics.bug.py": "a `join()` that is there, but is not called before the stop",
    "field/doorbell-history.bug.py": "a producer that is stuck in its source, and not in a put",
    "field/essay-markers.bug.py": "only arithmetic can fail in the worker",
    "field/greenhouse-remote.bug.py": "a method that is called by a computed name",
    "field/platform-displays.bug.py": "one of several queues from one place is no longer read",
    "field/postcard-courier.bug.py": "a consumer that leaves when another thread has ended",
    "frameworks/sounddevice-dictation.bug.py": "only a note, since nothing shows the consumer to be slow",
    "frameworks/spawn-checksums.bug.py": "only a note, since the items may be small",
    "frameworks/tk-quit-button.bug.py": "a callback that is registered only after the join",
    "frameworks/watchdog-one-shot.bug.py": "the observer's thread is not known to be the handler's",
    "pools/photo-backup.bug.py": "a done-callback that does not always give back",
    "pools/spell-suggestions.bug.py": "an answer to a future that has been cancelled",
    "released/album-copier.bug.py": "a number of workers that is zero for some settings",
    "released/assay-bench.bug.py": "only a conversion can fail in the worker",
    "released/atlas-sheets.bug.py": "an executor that is passed on in a dict of settings",
    "released/auction-bids.bug.py": "a close that unsubscribes the producer",
    "released/bakery-progress.bug.py": "an error that is collected by another task than the reader",
    "released/ballot-tally.bug.py": "an instance that `__new__` finds again in a table",
    "released/buoy-radio.bug.py": "an event that is cleared for good",
    "released/caption-bridge.bug.py": "a producer that is left running, and not blocked",
    "released/caption-relay.bug.py": "a reader that polls for an event",
    "released/carillon-host.bug.py": "an event that the loop is asked to set",
    "released/chess-oracle.bug.py": "an answer to a cancelled future that is kept in a table",
    "released/conveyor-hold.bug.py": "a pause that is tested once in each round",
    "released/convoy-radio.bug.py": "a callback that a thread stores after the main thread is walked",
    "released/essay-timing.bug.py": "a kind of queue that is chosen at run time",
    "released/greenhouse-beds.bug.py": "a metaclass, and the lock of a log handler",
    "released/harvest-journal.ok.py": "QL307 is right: the repair drops what is still queued",
    "released/kiln-alarms.bug.py": "a list that `heapq` orders",
    "released/kiln-progress.bug.py": "a source of known length",
    "released/kiosk-logout.bug.py": "a task that awaits the one which gathers it",
    "released/kiosk-panel.ok.py": "a bounded queue that is too large to fill",
    "released/laundry-chute.bug.py": "a queue that is made of conditions",
    "released/laundry-rounds.bug.py": "reported as QL201",
    "released/ledger-bridge.bug.py": "a reader that leaves an iterator of the program's own",
    "released/ledger-readahead.bug.py": "an iterator of the script's own that an error abandons",
    "released/locker-claims.bug.py": "a finaliser that runs under the lock",
    "released/paint-sprayers.bug.py": "a pool that starts empty, and a cancellation while giving back",
    "released/parcel-hatch.ok.py": "QL602 is right: the repair first tests its flag outside the lock",
    "released/permit-bundle.bug.py": "an event that is set when a count runs out",
    "released/photo-uploads.bug.py": "workers that are left running, and not blocked",
    "released/plotter-session.bug.py": "reported as QL605",
    "released/pollen-matcher.bug.py": "an error in the main thread, before the producer starts",
    "released/postcard-press.bug.py": "a count that stands for the sentinel",
    "released/reel-library.bug.py": "a generator that is collected under the lock",
    "released/seabed-strips.bug.py": "a pool's process that the system kills",
    "released/seismo-tape.bug.py": "an error that the handlers do not name",
    "released/shelf-locator.bug.py": "a handler that fails in turn, with futures left",
    "released/ships-diary.bug.py": "a finaliser that runs under the lock",
    "released/slide-readahead.bug.py": "reported as QL301",
    "released/sonar-pings.bug.py": "a timed get that starves its producer",
    "released/swatch-stream.bug.py": "a drain that comes before the last results",
    "released/tape-mirror.bug.py": "a source of known length",
    "released/tariff-lookup.bug.py": "a sender that asks whether the worker has ended",
    "released/tide-readahead.bug.py": "a join before the close that would end it",
    "released/turnstile-tally-two.bug.py": "a put that races with the last sweep",
    "released/turnstile-ticks.bug.py": "methods that a metaclass makes",
    "reported/abandoned-backlog.bug.py": "a parent that exits with its own puts unread",
    "reported/event-fanout.bug.py": "a callback that raises CancelledError",
    "reported/read-ahead-twice.bug.py": "an iterator that is read again after its sentinel",
    "reported/thumbnail-lanes.bug.py": "a number of workers that is zero for some settings",
    "safe/flat-pack-assembly.ok.py": "a bound that is worked out to fit",
    "services/pharmacy-tickets.bug.py": "a worker whose input is already in memory",
    "tasks/site-mapper.ok.py": "a site that is too small to fill the queue",
    "threads/stock-lookup.bug.py": "only a lookup can fail while the item is lent",
    "waits/checksum-to-thread.bug.py": "the result of an unread call may be a function",
    "waits/sandbox-pipe-open.bug.py": "a pipe",
    "waits/ticker-subscribers.bug.py": "reported as QL303",
}


def name_of(case: Path) -> str:
    return f"{case.parent.name}/{case.name}"


def marked(case: Path) -> object:
    reason = KNOWN_WRONG.get(name_of(case))
    return pytest.param(
        case, id=name_of(case), marks=[pytest.mark.xfail(reason=reason, strict=True)] if reason else []
    )


@pytest.mark.parametrize("case", [marked(case) for case in CASES])
def test_a_bug_gets_its_rule_and_a_correct_program_gets_nothing(tmp_path: Path, case: Path) -> None:
    paths = (
        {path.relative_to(case): path for path in case.rglob("*.py")} if case.is_dir() else {"main.py": case}
    )
    files = {str(name): path.read_text(encoding="utf-8") for name, path in paths.items()}
    label, program = files["main.py"].split("\n", 1)
    expected = set(label.removeprefix("# expect: ").split(", ")) - {"nothing"}
    found = {finding.rule for finding in lint_files(tmp_path, {**files, "main.py": program})}
    if not expected or case.parent.name == "first-try":
        assert found == expected
    else:
        assert found & expected
