"""Rules of the design that import-linter cannot state."""

import ast
from collections import Counter
from pathlib import Path

import nnsim

SOURCE = Path(nnsim.__file__).parent


def test_no_two_public_classes_share_a_name():
    trees = (ast.parse(path.read_text("utf-8")) for path in SOURCE.rglob("*.py"))
    names = Counter(node.name for tree in trees for node in tree.body if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1 and not name.startswith("_")] == []


def test_the_app_has_no_widgets():
    # import-linter sees a library only as a whole.
    assert [
        path.name for path in (SOURCE / "app").rglob("*.py") if "QtWidgets" in path.read_text("utf-8")
    ] == []
