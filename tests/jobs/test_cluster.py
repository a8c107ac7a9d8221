"""A real Dask scheduler and two workers, each a process on loopback."""

import json
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest
from distributed import Client

import certify
from certify.jobs import cluster
from tests.support import run

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def dask(scratch_folder, monkeypatch):
    """The scheduler's address, and the workers' processes."""
    # Or the scheduler tries for 30 seconds to fetch results from the killed worker.
    monkeypatch.setenv("DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT", "5s")
    processes, file = [], Path("scheduler.json")

    def start(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK, "--scheduler-file", file]
        processes.append(subprocess.Popen(command, stderr=subprocess.DEVNULL))

    try:
        start("scheduler", "--port", "0")
        for _ in range(2):
            start("worker", "--nthreads", "1", "--no-nanny")
        deadline = time.monotonic() + 120
        while not (file.exists() and file.read_text().endswith("}")):
            assert time.monotonic() < deadline
            time.sleep(0.1)
        address = json.loads(file.read_text())["address"]
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def contents(folder):
    return {file.name: file.read_bytes() for file in Path(folder).iterdir()}


def test_a_sweep_survives_a_killed_worker_and_matches_the_local_one(dask):
    address, workers = dask
    box = {"widths": "2..3,2..6,2..5,1..2", "degrees": 2}

    def kill_a_worker(row):
        if row.entry.line == 10:
            workers[0].kill()

    assert certify.sweep(**box, scheduler=address, output="a", on_row=kill_a_worker).exit_code == 0
    assert workers[0].wait(timeout=10) == -9
    certify.sweep(**box, workers=1, output="b")
    assert contents("a") == contents("b")


def test_filling_survives_a_killed_worker_and_matches_the_local_one(dask, monkeypatch):
    address, workers = dask
    run_on_cluster = cluster.run_on_cluster

    def killing(*arguments):
        for result in run_on_cluster(*arguments):
            workers[0].kill()
            yield result

    monkeypatch.setattr(cluster, "run_on_cluster", killing)
    answer = certify.filling(2, 1, 6, 2, scheduler=address)
    assert workers[0].wait(timeout=10) == -9
    assert answer.certificate.data == certify.filling(2, 1, 6, 2, workers=1).certificate.data


def test_a_scheduler_that_does_not_answer_is_named(monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 1)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        result = run("sweep", "--widths", "2,2,1", "-r", 2, "--scheduler", address)
    assert (result.exit_code, result.stderr) == (
        2,
        f"error: no Dask scheduler answers at {address}\n",
    )
