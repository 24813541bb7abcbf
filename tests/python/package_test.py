import ast
import inspect
import pathlib

import _navkiln
import pytest

import navkiln
from conftest import BUILD, SOURCE


def public_names(thing):
    return {name for name in vars(thing) if not name.startswith("_")}


def declared_names(node):
    names = {getattr(each, "name", None) or each.target.id for each in declarations(node)}
    return {name for name in names if not name.startswith("_")}


def declarations(node):
    kinds = ast.ClassDef, ast.FunctionDef, ast.AnnAssign
    return [each for each in node.body if isinstance(each, kinds)]


def test_the_stub_has_the_modules_names():
    stub = ast.parse(pathlib.Path(_navkiln.__file__).with_name("_navkiln.pyi").read_text())
    assert declared_names(stub) == public_names(_navkiln)
    for node in stub.body:
        if isinstance(node, ast.ClassDef):
            assert declared_names(node) == public_names(getattr(_navkiln, node.name)), node.name


@pytest.mark.parametrize("module", [navkiln, navkiln.stages])
def test_all_that_is_public_has_a_docstring(module):
    for thing in (getattr(module, name) for name in module.__all__):
        if not getattr(thing, "__module__", "").startswith("navkiln"):
            continue
        assert thing.__doc__, thing
        for name in public_names(thing):
            member = vars(thing)[name]
            if inspect.isfunction(member) or isinstance(member, property):
                assert member.__doc__, (thing, name)


def test_neither_the_library_nor_the_program_links_python(run):
    for file in BUILD / "lib/libnavkiln.so", BUILD / "bin/navkiln":
        assert "libpython" not in run("ldd", file)


def test_the_command_has_the_packages_version(command, run):
    assert navkiln.__version__ in run(*command, "--version")


def test_the_tutorial_shows_the_example(examples):
    page = (SOURCE / "docs/python-stages.md").read_text()
    assert (examples / "regions/rectangles.py").read_text() in page
