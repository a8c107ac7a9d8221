"""Which Lean runs, and the cache of the built library."""

import re
import subprocess
from pathlib import Path

import pytest

from certify import InputError
from certify.lean import cache, toolchain
from certify.lean.sources import LIBRARY, library_files, modules_in, write_files
from certify.lean.toolchain import find_toolchain
from tests.support import ROOT


def stub_lake(folder, version):
    lake = Path(folder, "lake").absolute()
    lake.parent.mkdir(parents=True)
    lake.write_text(f"#!/bin/sh\necho 'Lake version 5.0.0-src (Lean version {version})'\n")
    lake.chmod(0o755)
    return lake


@pytest.fixture
def installs(monkeypatch):
    """An empty cache, and an installer that leaves a stub."""
    prefixes = []

    def install(command, **_):
        prefixes.append(Path(command[-1]))
        stub_lake(prefixes[-1] / "bin", "4.33.7")
        return subprocess.CompletedProcess(command, 0)

    monkeypatch.setattr(toolchain, "cache_folder", lambda: Path("cache").absolute())
    monkeypatch.setattr(subprocess, "run", install)
    monkeypatch.setenv("PATH", str(Path("bin").absolute()))
    return prefixes


def test_the_users_lake_is_used_if_it_fits(installs):
    lake = stub_lake("bin", "4.33.2")
    found = find_toolchain()
    assert (found.lake, found.version, installs) == (lake, "4.33.2", [])


@pytest.mark.parametrize("own", [None, "4.32.0", "4.330.0", "4.33.0-rc1"])
def test_otherwise_lean_is_installed_once(installs, capsys, own):
    if own:
        stub_lake("bin", own)
    assert find_toolchain().version == find_toolchain().version == "4.33.7"
    assert len(installs) == 1
    assert capsys.readouterr().err.count("Installing it from conda-forge") == 1


def test_an_interrupted_install_starts_again(installs):
    stub_lake("cache/lean-4.33/bin", "4.33.0")
    assert find_toolchain().version == "4.33.7"


def test_without_a_build_the_error_names_elan(installs, monkeypatch):
    failure = subprocess.CompletedProcess([], 1, "No candidates were found for lean4")
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: failure)
    with pytest.raises(InputError, match=r"No candidates.*\nInstall elan"):
        find_toolchain()


def test_the_cache_rebuilds_what_changed_or_was_damaged(monkeypatch, capsys):
    lean = find_toolchain()
    monkeypatch.setattr(cache, "cache_folder", lambda: Path("cache").absolute())
    compiled = ".lake/build/lib/lean/Certify/Tiny.olean"

    def built(value):
        cache.copy_built_library(lean, {"Certify/Tiny.lean": f"def n := {value}"}, Path("project"))
        return Path("project", compiled).read_bytes(), "Building" in capsys.readouterr().err

    first, rebuilt = built(1)
    assert rebuilt and built(1) == (first, False)
    second, rebuilt = built(2)
    assert rebuilt and second != first
    Path("cache", f"library-{lean.version}", compiled).write_bytes(first)
    assert built(2) == (second, True)


def test_replay_targets_cover_the_wanted_modules_and_few_others():
    compiled = Path(cache.BUILT, "lib/lean")
    names = ["A/Old", "A/B/One", "A/B/Two", "A/C", "A/C/Old", "A/D", "E", "E/Part"]
    write_files(compiled, {f"{name}.olean": "" for name in names})
    wanted = {f"{name}.lean": "" for name in names if "Old" not in name}
    assert cache.replay_targets(Path(), wanted) == ["A.B", "A.C", "A.D", "E"]


def test_the_whole_library_builds_and_replays():
    """Building it runs the examples, and the `#guard_msgs` that pin the axioms."""
    paths = {path.relative_to(LIBRARY).as_posix(): "" for path in LIBRARY.glob("Certify/**/*.lean")}
    library = library_files(modules_in(paths))
    cache.copy_built_library(find_toolchain(2), library, Path("project"))
    assert len(list(Path("project").rglob("*.olean"))) == len(paths)
    for path, text in library.items():
        assert not re.search(r"\bsorry\b|native_decide|^axiom\b|skipKernelTC", text, re.M), path
    assert len(library["Certify/Spec.lean"].splitlines()) <= 150


def test_the_documented_theorems_have_their_axioms_pinned():
    page = (ROOT / "docs" / "lean.md").read_text(encoding="utf-8")
    table = page.split("| rules | Lean theorems")[1].split("\n\n")[0]
    cells = [row.split("|")[2] for row in table.splitlines()[2:]]
    theorems = re.findall(r"`([\w.]+)`", " ".join(cells))
    library = "".join(
        path.read_text(encoding="utf-8") for path in LIBRARY.glob("Certify/**/*.lean")
    )
    assert len(theorems) > 10
    assert [name for name in theorems if f"'Certify.{name}' depends on axioms" not in library] == []
