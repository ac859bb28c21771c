"""What docs/architecture.md says, where import-linter cannot hold it."""

import ast
from pathlib import Path

ROOT = Path(__file__).parent.parent


def writes_to_the_state(source):
    """The lines that assign to something reached from `state`, directly or through a local name."""
    for function in ast.walk(ast.parse(source)):
        if isinstance(function, ast.FunctionDef):
            aliases = {"state"}
            for node in ast.walk(function):
                if isinstance(node, ast.Assign) and reaches(node.value, aliases):
                    aliases |= {each.id for each in ast.walk(node.targets[0]) if is_stored(each)}
            for node in ast.walk(function):
                is_part = isinstance(node, ast.Attribute | ast.Subscript)
                if is_part and isinstance(node.ctx, ast.Store) and reaches(node.value, aliases):
                    yield node.lineno


def is_stored(node):
    return isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)


def reaches(node, aliases):
    match node:
        case ast.Name(name):
            return name in aliases
        case ast.Attribute(attr="_status" | "_life" | "_census" | "state"):
            return True
        case ast.Attribute(value) | ast.Subscript(value):
            return reaches(value, aliases)
        case ast.Call(ast.Name("cell_at")):
            return True
    return False


def test_a_write_is_noticed():
    source = "def f(state):\n life = state.life\n life.steps += 1\n cell_at(state, 1).size = 2"
    assert sorted(writes_to_the_state(source)) == [3, 4]


def test_no_strategy_changes_the_state():
    files = [*ROOT.glob("strategies/builtin/**/*.py"), *ROOT.glob("strategies/running/*.py")]
    found = {path: list(writes_to_the_state(path.read_text("utf-8"))) for path in files}
    assert found and not any(found.values()), found
