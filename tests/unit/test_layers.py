"""Imports run one way: a module uses only its own layer and those below it."""

import ast
import graphlib
from collections import defaultdict
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[2] / "py" / "squarely"
LAYERS = [
    {"arrays", "errors", "notes"},
    {"arithmetic"},
    {"model"},
    {"data"},
    {"solve"},
    {"stats"},
    {"explain"},
    {"figures"},
    {"estimators"},
    {"analysis", "api"},
    {"app", "cli", "__init__"},
    {"__main__"},
]
SOLVING = {"solve", "estimators"}
HEIGHT = {name: height for height, layer in enumerate(LAYERS) for name in layer}


@pytest.fixture(scope="module")
def imports():
    """The modules that each one imports, within functions too, as dotted paths in the package."""
    paths = {
        ".".join(path.relative_to(PACKAGE).with_suffix("").parts): path
        for path in PACKAGE.rglob("*.py")
    }
    assert "api" in paths
    return {module: set(imported(path, paths)) for module, path in paths.items()}


def imported(path, modules):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.partition(".")[0] == "squarely":
            source = node.module.partition(".")[2]
            for alias in node.names:
                names = (f"{source}.{alias.name}", source, f"{source}.__init__")
                yield next(name.lstrip(".") for name in names if name.lstrip(".") in modules)


def test_no_module_imports_a_higher_layer(imports):
    upward = [
        (module, other)
        for module, others in imports.items()
        for other in others
        if HEIGHT[other.partition(".")[0]] > HEIGHT[module.partition(".")[0]]
    ]
    assert upward == []


def test_the_walkthrough_computes_then_typesets_then_writes(imports):
    order = [f"explain.walkthrough.{folder}." for folder in ("compute", "typeset", "text")]
    for k, folder in enumerate(order):
        used = {other for m in imports if m.startswith(folder) for other in imports[m]}
        assert used
        assert [other for other in used if other.startswith(tuple(order[k + 1 :]))] == []


def test_no_imports_run_in_a_circle(imports):
    assert set(graphlib.TopologicalSorter(imports).static_order()) == set(imports)


def test_only_the_estimators_see_a_solver(imports):
    outside = [module for module in imports if module.partition(".")[0] not in SOLVING]
    assert [m for m in outside if any(other.startswith("solve.") for other in imports[m])] == []
    for module in outside:
        tree = ast.parse((PACKAGE / f"{module.replace('.', '/')}.py").read_text(encoding="utf-8"))
        attributes = {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
        assert "solution" not in attributes, module


def test_only_the_library_names_an_estimators_class(imports):
    users = {module for module in imports if "estimators.linear" in imports[module]}
    assert users == {"api", "estimators.fitting", "estimators.errors_in_x"}


def test_no_public_class_name_is_defined_twice():
    homes = defaultdict(list)
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                homes[node.name].append(path.relative_to(PACKAGE).as_posix())
    assert "Fit" in homes
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}
