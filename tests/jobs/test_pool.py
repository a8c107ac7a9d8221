import os
from itertools import count

import pytest

import certify
from certify.jobs import pool


@pytest.mark.parametrize(("seconds_each", "alone"), [(10, 1), (0.06, 4), (0.04, 40), (0, 40)])
def test_workers_start_only_if_they_would_save_time(monkeypatch, seconds_each, alone):
    monkeypatch.setattr(pool, "monotonic", count(0, seconds_each).__next__)
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    monkeypatch.setattr(pool, "_MANY_PER_CORE", 0)
    monkeypatch.setattr("joblib.cpu_count", lambda: 2)
    found = dict(pool.Pool().map(lambda n: (n * n, os.getpid()), range(40), "squares"))
    assert [found[n][0] for n in range(40)] == [n * n for n in range(40)]
    assert sum(process == os.getpid() for _, process in found.values()) == alone


def test_a_few_small_jobs_start_no_workers(monkeypatch):
    monkeypatch.setattr(pool, "_run_locally", None)
    monkeypatch.setattr(pool, "monotonic", lambda: 0)
    assert len(certify.sweep(widths="2,1..3,1", degrees=2, output="box").rows) == 3
    assert certify.verify("box").valid
    assert len(certify.report("box").rows) == 3
