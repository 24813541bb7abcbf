import pathlib
import subprocess
import sys
import textwrap

import numpy as np
import pytest

import navkiln

SOURCE = pathlib.Path(__file__).parents[2]
BUILD = pathlib.Path(navkiln.__file__).parents[2]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def sample():
    return SOURCE / "configs/sample.obj"


@pytest.fixture(scope="session")
def examples():
    return SOURCE / "framework/bindings/python/examples"


@pytest.fixture(scope="session")
def sample_meshes(sample):
    return navkiln.bake(sample)


@pytest.fixture(scope="session")
def square():
    """A floor of 20 by 20, as vertices and triangles."""
    return np.array([[0, 0, 0], [0, 0, 20], [20, 0, 20], [20, 0, 0]]), [[0, 1, 2], [0, 2, 3]]


@pytest.fixture(scope="session")
def rooms():
    """12 by 8 cells. A wall at X 4 to 5 ends at Z 6, and one at X 9 to 10 shuts off the rest."""
    occupied = np.zeros((8, 12), bool)
    occupied[:6, 4] = occupied[:, 9] = True
    return navkiln.bake(navkiln.GridMap(occupied=occupied))


@pytest.fixture
def world(rooms):
    return navkiln.World(rooms, {"planner.use": "polyanya"})


@pytest.fixture
def write():
    def write(name, text):
        file = pathlib.Path(name).absolute()
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(textwrap.dedent(text).lstrip())
        return file

    return write


@pytest.fixture(params=["program", "package"])
def command(request):
    """What starts `navkiln`: the program, which embeds Python, or the package's own command."""
    in_package = [sys.executable, "-m", "navkiln"]
    return [BUILD / "bin/navkiln"] if request.param == "program" else in_package


@pytest.fixture
def run():
    def run(*words, status=0):
        ended = subprocess.run(list(map(str, words)), capture_output=True, text=True, timeout=120)
        assert ended.returncode == status, ended.stdout + ended.stderr
        return ended.stdout + ended.stderr

    return run
