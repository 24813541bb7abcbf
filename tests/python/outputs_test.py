"""Nothing that is written replaces an input."""

import pathlib
import shutil

import pytest

import navkiln
from navkiln import MeshStream, World, load


@pytest.mark.parametrize(
    "file, replace",
    [
        ("level.obj", lambda meshes, file: meshes.export(file)),
        ("level.obj", lambda meshes, file: World(meshes).export(file)),
        ("level.obj", lambda meshes, file: World(MeshStream("level.navkiln")).export(file)),
        ("level.obj", lambda meshes, file: World(meshes).save_prepared(file)),
        ("level.navkiln", lambda meshes, file: World(file).save_prepared(file)),
        ("level.navkiln", lambda meshes, file: load(file).export(file, {"writer.use": "obj"})),
        ("edits.json", lambda meshes, file: meshes.with_edits(file).export(file)),
        ("edits.json", lambda meshes, file: World(meshes, edits=file).export(file)),
        ("bake.toml", lambda meshes, file: meshes.save(file)),
        ("more.conf", lambda meshes, file: meshes.save(file)),
    ],
)
def test_refuses_to_replace_an_input(file, replace, sample, write):
    shutil.copy(sample, "level.obj")
    write("edits.json", '[{"add": "a", "box": {"centre": [38, 1, 33], "size": [2, 2, 2]}}]')
    configs = write("bake.toml", "agent.radius = 0.4"), write("more.conf", "agent.height = 1.8")
    meshes = navkiln.bake("level.obj", configs)
    meshes.save("level.navkiln")
    before = pathlib.Path(file).read_bytes()
    with pytest.raises(navkiln.Error, match="cannot write the file"):
        replace(meshes, file)
    assert pathlib.Path(file).read_bytes() == before
