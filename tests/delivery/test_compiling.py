"""The real process mends its compiled engine as it starts."""

from tests.loopback.process import bot_process
from tests.solver import test_compiled as engine


async def test_a_damaged_engine_is_compiled_again_before_any_search(server, home, monkeypatch):
    folder = engine.copy_of_the_engine(home / "compiled")
    monkeypatch.delenv("NUMBA_CACHE_DIR")
    (home / "compiled" / "engine-0123456789abcdef").mkdir()
    code = min(folder.glob("bot.*.nbc"), key=lambda path: path.stat().st_size)
    engine.write_zeros_in(code)
    damaged = code.read_bytes()
    async with bot_process(server, home) as bot:
        await bot.logs("Compiling the move engine")
        await bot.logs("The move engine is compiled", 120)
    assert code.read_bytes() != damaged
    assert list(folder.parent.iterdir()) == [folder]
    assert engine.run(engine.WHOLE_ENGINE, NUMBA_CACHE_DIR=folder.parent) == engine.NOTHING_COMPILED
