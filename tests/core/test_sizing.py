from types import SimpleNamespace

import proclimits
import pytest

from bot.core.sizing import pool_size

GIB = 2**30


@pytest.mark.parametrize(
    ("machine", "container", "share", "size"),
    [
        ((1, GIB // 2), (None, None), 1, 1),
        ((4, 2 * GIB), (None, None), 1, 1),
        ((2, 4 * GIB), (None, None), 1, 2),
        ((4, 4 * GIB), (None, None), 1, 3),
        ((64, 256 * GIB), (None, None), 1, 4),
        ((64, 256 * GIB), (2.5, None), 1, 2),
        ((64, 256 * GIB), (None, GIB), 1, 1),
        ((4, 16 * GIB), (None, None), 0.5, 2),
        ((None, None), (None, None), 1, 1),
    ],
)
def test_the_pool_fits_the_cores_and_the_memory(monkeypatch, machine, container, share, size):
    budget = container[1] and SimpleNamespace(limit=container[1])
    monkeypatch.setattr(proclimits, "get_machine_cpu_count", lambda: machine[0])
    monkeypatch.setattr(proclimits, "get_machine_memory_bytes", lambda: machine[1])
    monkeypatch.setattr(proclimits, "get_cpu_limit", lambda: container[0])
    monkeypatch.setattr(proclimits, "get_memory_budget", lambda: budget)
    assert pool_size(share) == size
