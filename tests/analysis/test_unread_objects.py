"""What is guessed of an object out of sight follows from how it is used, not from what it is called."""

import pytest
from linting import lint_text, verdicts

WORKER = """
import logging, math, queue, threading
from elsewhere import {owner}

def tell(message):
    return {owner}.info(message)

def work(jobs):
    while True:
        job = jobs.get()
        {statement}
        jobs.task_done()

jobs = queue.Queue(5)
threading.Thread(target=work, args=(jobs,), daemon=True).start()
jobs.put(input())
jobs.join()
"""
HANDOVER = """
import logging, queue
from elsewhere import catalog, logger

def main():
    jobs = queue.Queue(3)
    jobs.put(1)
    {owner}.info(jobs)
    jobs.join()

if __name__ == "__main__":
    main()
"""
FEEDER = """
import queue, threading

def work(jobs):
    while True:
        print(jobs.get())

def feed(store):
    jobs = queue.Queue()
    threading.Thread(target=work, args=(jobs,), daemon=True).start()
    for row in store.{method}():
        jobs.put(row)
"""


@pytest.mark.parametrize("owner", ["logger", "LOG", "reporter", "catalog"])
@pytest.mark.parametrize(
    ("statement", "can_raise"),
    [
        ("{owner}.info('got %s', job)", False),
        ("{owner}.error(job)", False),
        ("{owner}.bound.debug(msg=job)", False),
        ("tell(job)", False),
        ("nothing = logging.getLogger().info(job)", False),
        ("details = {owner}.info(job)", True),
        ("details = {owner}.connection.info(job)", True),
    ],
)
def test_logging_is_told_from_work(tmp_path, owner, statement, can_raise):
    program = WORKER.format(owner=owner, statement=statement.format(owner=owner))
    assert [finding.code for finding in lint_text(tmp_path, program)] == ["QL201"] * can_raise


@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        ("details = catalog.connection.info('memory')", ["QL201 note"]),
        ("catalog.trace()", ["QL201 note"]),
        ("math.log(job)", ["QL201 note"]),
        ("catalog.info(job)", []),
    ],
)
def test_a_call_that_is_unlikely_to_raise_is_not_taken_for_logging(tmp_path, statement, expected):
    program = WORKER.format(owner="catalog", statement=statement)
    assert verdicts(lint_text(tmp_path, program, notes=True)) == expected


@pytest.mark.parametrize(
    ("owner", "expected"), [("logging", ["QL205 error"]), ("logger", []), ("catalog", [])]
)
def test_an_unproved_logger_may_consume_a_queue_that_it_is_handed(tmp_path, owner, expected):
    assert verdicts(lint_text(tmp_path, HANDOVER.format(owner=owner))) == expected


@pytest.mark.parametrize("method", ["iter_rows", "iterrows", "scan", "scan_iter", "execute", "get_cursor"])
def test_a_method_that_streams_can_fill_a_queue(tmp_path, method):
    assert verdicts(lint_text(tmp_path, FEEDER.format(method=method), notes=True)) == ["QL401 note"]


@pytest.mark.parametrize(
    "method", ["writers", "criteria", "literals", "iterations", "scanners", "precursors"]
)
def test_the_letters_of_such_a_method_inside_another_word_mean_nothing(tmp_path, method):
    assert lint_text(tmp_path, FEEDER.format(method=method), notes=True) == []
