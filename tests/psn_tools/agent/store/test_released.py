"""Runs as each released format stored them. Add a file for a new format, and never change one."""

import json
import lzma
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

import psn_tools as psn
from psn_tools.agent.store.database import encoded
from psn_tools.agent.store.reading import read_calls, read_run, read_traces

RELEASED = Path(__file__).with_name("released")


@pytest.fixture(params=sorted(RELEASED.glob("*.sqlite.xz")), ids=lambda path: path.name)
def run(request, tmp_path):
    (tmp_path / "run.sqlite").write_bytes(lzma.decompress(request.param.read_bytes()))
    return tmp_path


def stored(run, table):
    with closing(sqlite3.connect(run / "run.sqlite")) as database:
        rows = database.execute(f"SELECT record FROM {table} ORDER BY rowid")
        return [json.loads(record) for (record,) in rows]


def limited_to(old, new):
    """Without the keys that later releases added."""
    if isinstance(old, dict):
        return {key: limited_to(value, new[key]) for key, value in old.items()}
    if isinstance(old, list):
        return [limited_to(*pair) for pair in zip(old, new, strict=True)]
    return new


def test_every_record_is_read_whole(run):
    old = {table: stored(run, table) for table in ("iterations", "versions", "traces", "calls")}
    record = read_run(run)
    read = {
        "iterations": [record.opening, *record.iterations],
        "versions": record.versions,
        "traces": [trace for _, trace in read_traces(run)],
        "calls": [call for _, call in read_calls(run)],
    }
    new = {table: [json.loads(encoded(each)) for each in read[table]] for table in read}
    assert all(old.values())
    assert limited_to(old, new) == old


def test_it_resumes(run):
    before = read_run(run)
    ending = psn.learn(run, before.options, iterations=len(before.iterations) + 1)
    *earlier, last = read_run(run).iterations
    assert (ending.stop, tuple(earlier)) == ("done", before.iterations)
    assert last.number in dict(read_traces(run))


def test_it_resumes_from_a_program_that_relied_on_the_defaults_of_its_release(run):
    options = replace(read_run(run).options, refuse_unchecked=psn.LearnOptions().refuse_unchecked)
    psn.learn(run, options, iterations=0)
    assert read_run(run).options.refuse_unchecked is False
