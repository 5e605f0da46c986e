"""What would break only on a newer Python than the one that runs the tests."""

import ast
from pathlib import Path

import oddtable


def test_no_field_hides_a_name_that_its_class_uses_as_a_type():
    """From 3.14 an annotation is worked out late, when a field has taken the name."""
    clashes = []
    for file in Path(oddtable.__file__).parent.rglob("*.py"):
        for kind in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(kind, ast.ClassDef):
                fields = [one for one in kind.body if isinstance(one, ast.AnnAssign)]
                used = {n.id for one in fields for n in ast.walk(one.annotation) if isinstance(n, ast.Name)}
                clashes += [f"{kind.name}.{one.target.id}" for one in fields if one.target.id in used]
    assert clashes == []
