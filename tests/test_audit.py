"""How a repeated audit is compared with its verdicts."""

from benchmarks.audit import Site, Verdict, compare

KEPT, DEMOTED, LOST, CURED, NEW = (Site("pump", "pump/io.py", line, "QL201") for line in range(1, 6))


def test_changes_are_listed_and_only_judged_findings_are_counted():
    judged = {
        KEPT: Verdict("error", is_real=True),
        DEMOTED: Verdict("error", is_real=False),
        LOST: Verdict("warning", is_real=True),
        CURED: Verdict("error", is_real=False),
    }
    assert compare(judged, {}, {KEPT: "error", DEMOTED: "warning", NEW: "error"}) == [
        "added    pump pump/io.py:5 QL201: not judged",
        "removed  pump pump/io.py:3 QL201: REAL",
        "removed  pump pump/io.py:4 QL201: not real",
        "as judged: 2 of 4 findings real, 1 of 3 errors",
        "today:     1 of 2 findings real, 1 of 1 errors, and 1 not judged",
    ]


def test_an_unchanged_round_gives_only_its_figures():
    assert compare({KEPT: Verdict("warning", is_real=True)}, {}, {KEPT: "warning"}) == [
        "as judged: 1 of 1 findings real, 0 of 0 errors",
        "today:     1 of 1 findings real, 0 of 0 errors, and 0 not judged",
    ]


def test_a_later_verdict_counts_for_today_and_not_for_the_round():
    assert compare({}, {NEW: Verdict("warning", is_real=True)}, {NEW: "warning"}) == [
        "added    pump pump/io.py:5 QL201: REAL",
        "as judged: 0 of 0 findings real, 0 of 0 errors",
        "today:     1 of 1 findings real, 0 of 0 errors, and 0 not judged",
    ]
