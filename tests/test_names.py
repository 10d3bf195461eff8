"""A reader who searches for a class should find one."""

import ast
from collections import Counter

from tests.loopback.process import ROOT


def test_each_public_class_name_is_used_once():
    sources = [*(ROOT / "bot").rglob("*.py"), *(ROOT / "cogs").rglob("*.py")]
    names = Counter(
        node.name
        for source in sources
        for node in ast.parse(source.read_text(encoding="utf-8")).body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
    )
    assert len(names) > 100
    assert [name for name, uses in names.items() if uses > 1] == []
