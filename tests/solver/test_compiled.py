"""When numba is imported, and how its results are kept."""

import os
import pickle
import runpy
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import pytest

import bot
from bot.solver import Board, Lexicon, advise
from bot.solver.engine import cache
from bot.solver.engine.cache import EngineCache, engine_cache

ROOT = Path(bot.__file__).parents[1]
FOLDER = """
from pathlib import Path
from bot.solver.engine import cache, keep_compiled_in
keep_compiled_in(Path("data"))
print(cache.engine_cache().folder)
"""
DOUBLING = """
from bot.solver.engine.compiled.jit import entry
@entry
def double(number):
    return 2 * number
print(double(21), "loaded" if double.stats.cache_hits else "compiled")
"""
WHOLE_ENGINE = """
from dataclasses import replace
from pathlib import Path
from numba.core.event import install_recorder
from bot.advising.compiling import needs_compiling
from bot.solver import Board, Lexicon, advise
print("Needs compiling:", needs_compiling(Path("compiled")))
words, board = Lexicon.from_words(["AT", "CAT", "CATS"]), Board.empty().play("8H", "AT")
late = replace(board, game=replace(board.game, counts=dict.fromkeys("ATCSQ", 1)))
with install_recorder("numba:compile") as compiles:
    advise(words, board, "CSEEEEE", 0, 0.05)
    print(advise(words, late, "CS", 0, 600)[0].reason)
print("Compiles:", len(compiles.buffer))
"""
NOTHING_COMPILED = "Needs compiling: False\nGoes out in two and wins by 33\nCompiles: 0"


def run(script, root=ROOT, **variables):
    path = Path("script.py")
    if not path.exists() or path.read_text() != script:
        path.write_text(script)
    inherited = {
        k: v for k, v in os.environ.items() if k not in ("NUMBA_CACHE_DIR", "XDG_CACHE_HOME")
    }
    environment = inherited | {"PYTHONPATH": str(root)} | {k: str(v) for k, v in variables.items()}
    done = subprocess.run([sys.executable, path], env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_only_a_search_imports_numba():
    Path("advice").write_bytes(pickle.dumps(advise(Lexicon.standard(), Board.empty(), "CATS")[0]))
    script = """
import pickle, sys
from bot.solver import Lexicon, rack_words, solve_honeycomb
from bot.solver.engine import keep_compiled_in, leave_value, prepare
move = pickle.load(open("advice", "rb")).move
move.words, move.leave, move.opens_triple, leave_value("wwf", "ERS")
rack_words(Lexicon.standard(), "CATS")[0], solve_honeycomb(Lexicon.standard(), "MAGLORU")
print("numba" in sys.modules)
"""
    assert run(script) == "False"


def copy_of_the_code(target):
    shutil.copytree(ROOT / "bot", target / "bot")
    (target / "data").symlink_to(ROOT / "data")
    return target


def copy_of_the_engine(parent):
    """Copy what was compiled for this run of the tests, and return the new folder."""
    folder = engine_cache().folder
    return shutil.copytree(folder, parent / folder.name)


def test_after_a_move_another_process_runs_the_whole_engine_without_compiling(tmp_path):
    copy_of_the_engine(tmp_path / "compiled")
    assert run(WHOLE_ENGINE, copy_of_the_code(tmp_path / "moved")) == NOTHING_COMPILED


def test_the_folder_is_the_first_that_can_be_written(tmp_path):
    assert Path(run(FOLDER, NUMBA_CACHE_DIR="named")).parent == tmp_path / "named"
    assert Path(run(FOLDER, NUMBA_CACHE_DIR="script.py/named")).parent == tmp_path / "data"
    shutil.rmtree("data")
    Path("data").touch()
    assert Path(run(FOLDER, HOME=tmp_path / "user")).is_relative_to(tmp_path / "user")


def test_editing_any_source_changes_the_folder(tmp_path):
    copy = copy_of_the_code(tmp_path / "copy")
    before = run(FOLDER, copy)
    assert before == run(FOLDER)
    with (copy / "bot/solver/engine/compiled/families.py").open("a") as callee:
        callee.write("# edited\n")
    assert run(FOLDER, copy) != before


def test_with_nowhere_to_write_it_compiles_each_time(tmp_path):
    assert run(DOUBLING, HOME=tmp_path / "script.py") == "42 compiled"
    assert list(tmp_path.rglob("*.nb?")) == []


def write_zeros_in(path):
    """Overwrite 4 KiB of the machine code, which leaves a file that still unpickles."""
    with path.open("r+b") as file:
        file.seek(200)
        file.write(bytes(4096))


@pytest.fixture
def run_here(tmp_path, monkeypatch, capsys):
    """Run a script in this process, which is quicker than `run`, with a cache of its own."""
    own = EngineCache(tmp_path / "engine")
    monkeypatch.setattr("bot.solver.engine.compiled.jit.engine_cache", lambda: own)

    def run_script(script):
        Path("script.py").write_text(script)
        runpy.run_path("script.py", run_name="__main__")
        return capsys.readouterr().out.strip()

    return run_script


def test_damaged_code_is_compiled_again_and_never_run(run_here, tmp_path):
    run_here(DOUBLING)
    (code,) = tmp_path.rglob("*.nbc")
    write_zeros_in(code)
    assert [run_here(DOUBLING) for _ in range(2)] == ["42 compiled", "42 loaded"]


def test_code_for_an_edited_script_or_another_processor_is_not_used(run_here, monkeypatch):
    tripling = DOUBLING.replace("2 *", "3 *")
    run_here(DOUBLING)
    assert [run_here(tripling) for _ in range(2)] == ["63 compiled", "63 loaded"]
    monkeypatch.setattr("numba.core.codegen.CPUCodegen.magic_tuple", lambda _: "another")
    assert run_here(tripling) == "63 compiled"


@pytest.fixture
def complete(tmp_path, monkeypatch):
    """A cache of this version, in which two files stand for the engine."""
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "compiled"))
    made = engine_cache.__wrapped__()
    made.save("one.nbc", "here", b"1" * 10_000)
    made.save("two.nbc", "here", b"2" * 10_000)
    assert not made.is_complete()
    made.mark_complete()
    assert made.is_complete()
    return made


@pytest.mark.parametrize("name", ["one.nbc", "manifest"])
@pytest.mark.parametrize("harm", [write_zeros_in, Path.unlink, lambda path: path.write_bytes(b"")])
def test_a_harmed_file_is_noticed_without_loading_it(complete, name, harm):
    harm(complete.folder / name)
    assert not complete.is_complete()
    assert complete.load("two.nbc", "here") == b"2" * 10_000


def test_a_move_to_another_processor_is_noticed(complete, monkeypatch):
    monkeypatch.setattr(cache, "_this_processor", lambda: "another")
    assert not complete.is_complete()


@pytest.mark.parametrize("upgraded", ["python", "numba", "llvmlite", "numpy"])
def test_an_upgrade_is_noticed_and_leaves_one_folder(complete, monkeypatch, upgraded):
    unrelated = complete.folder.with_name("engine-of-another-program")
    unrelated.mkdir()
    version = metadata.version
    monkeypatch.setattr(
        metadata, "version", lambda name: "99" if name == upgraded else version(name)
    )
    if upgraded == "python":
        monkeypatch.setattr(sys, "version", "3.99.0")
    newer = engine_cache.__wrapped__()
    assert not newer.is_complete()
    newer.save("one.nbc", "here", b"1")
    assert set(unrelated.parent.iterdir()) == {newer.folder, unrelated}


def test_an_engine_that_could_not_all_be_saved_is_not_complete(tmp_path, caplog):
    partial = EngineCache(tmp_path / "engine")
    (partial.folder / "one.nbc").mkdir(parents=True)
    partial.save("one.nbc", "here", b"1")
    partial.mark_complete()
    assert not partial.is_complete()
    assert "Can't keep the compiled engine" in caplog.text
