import os

import pytest

from certify.jobs import pool


@pytest.mark.parametrize(("seconds", "alone"), [(-1, 1), (10**6, 40)])
def test_workers_start_only_if_the_jobs_outlast_the_first_moments(monkeypatch, seconds, alone):
    monkeypatch.setattr(pool, "_SECONDS_ALONE", seconds)
    monkeypatch.setattr(pool, "_MANY_PER_CORE", 0)
    monkeypatch.setattr("joblib.cpu_count", lambda: 2)
    found = dict(pool.Pool().map(lambda n: (n * n, os.getpid()), range(40), "squares"))
    assert [found[n][0] for n in range(40)] == [n * n for n in range(40)]
    assert sum(process == os.getpid() for _, process in found.values()) == alone
