import json
import pathlib
import pickle

import numpy as np
import pytest

import navkiln


def test_bakes_the_mesh_that_the_command_does(sample, command, run):
    run(*command, "bake", sample, "-o", "level.navkiln", "--set", "agent.radius=0.4")
    meshes = navkiln.bake(sample, {"agent.radius": 0.4})
    assert meshes.summary().hash == navkiln.load("level.navkiln").summary().hash
    assert meshes.mesh().agent.radius == 0.4
    assert meshes.report.tiles_baked > 0


def test_arrays_bake_as_their_file_does(sample, sample_meshes):
    level = navkiln.read_triangles(sample)
    assert navkiln.bake(level).summary().hash == sample_meshes.summary().hash


def test_arrays_may_have_any_type_and_layout(square):
    vertices, triangles = square
    plain = navkiln.bake(square).summary()
    assert plain.area == pytest.approx(19**2, rel=0.03)
    wide = np.repeat(vertices, 2, axis=1).astype(">f4")
    other = navkiln.bake((wide[:, ::2], np.asfortranarray(triangles, np.uint8)))
    assert other.summary().hash == plain.hash


def test_parts_give_area_types(square):
    level = navkiln.Triangles(*square, parts=[0, -1], part_names=["swamp"])
    mesh = navkiln.bake(level, {"areas": {"mud": "swamp"}}).mesh()
    assert {mesh.area_names[area] for area in mesh.areas} == {"ground", "mud"}


@pytest.mark.parametrize(
    "vertices, triangles, message",
    [
        (np.zeros((3, 2)), [[0, 1, 2]], r"vertices must have the shape \(n, 3\), not \(3, 2\)"),
        (np.eye(3), [[0, 1, 3]], "there is no vertex 3"),
        (np.eye(3), [[0, 1, -1]], "there is no vertex -1"),
        (np.eye(3), [[0, 1, 1.5]], "whole numbers"),
        (np.eye(3), [[0, 1, 2, 0]], "triangles must have the shape"),
        (np.eye(3), 7, "triangles must have the shape"),
        ([[0, 0, 0], [1, 1]], [[0, 1, 2]], "array of numbers"),
        (np.full((3, 3), np.nan), [[0, 1, 2]], "finite"),
    ],
)
def test_refuses_broken_arrays(vertices, triangles, message):
    with pytest.raises(navkiln.Error, match=message):
        navkiln.bake((vertices, triangles))


@pytest.mark.parametrize("up, corner", [("y", [12, 0, 21.5]), ("z", [12, 21.5, 0])])
def test_a_map_has_columns_along_x_from_its_origin(up, corner):
    free = np.ones((3, 4), int)
    free[0, 0] = 0
    meshes = navkiln.bake(navkiln.GridMap(free=free, cell=0.5, origin=(10, 20), up=up), "exact-2d")
    assert meshes.summary().area == pytest.approx(11 * 0.25)
    assert meshes.summary().bounds[1] == pytest.approx(corner)
    walkable = navkiln.World(meshes).is_walkable([(10.25, 20.25), (10.25, 21.25)])
    assert walkable.tolist() == [False, True]


def test_a_maps_masked_cells_are_blocked():
    for key, flag in ("free", True), ("occupied", False):
        level = navkiln.GridMap(**{key: np.ma.masked_array(np.full((4, 4), flag), np.eye(4))})
        assert navkiln.bake(level, "exact-2d").summary().area == pytest.approx(12)


def test_a_map_must_say_which_cells_are_free():
    with pytest.raises(TypeError, match="GridMap"):
        navkiln.bake(np.ones((4, 4)))
    with pytest.raises(navkiln.Error, match="say which are free"):
        navkiln.bake(navkiln.GridMap(occupied=[[0, 100], [-1, 0]]))


def test_errors_have_our_classes_and_messages(sample_meshes):
    with pytest.raises(navkiln.Error, match="gone.obj"):
        navkiln.bake("gone.obj")
    sample_meshes.save("level.navkiln")
    with pytest.raises(navkiln.Error, match="level.navkiln") as raised:
        navkiln.bake("level.navkiln")
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)
    with pytest.raises(navkiln.Error):
        navkiln.load(sample_meshes.to_bytes()[:-100])


def test_a_warning_points_at_the_callers_line(square):
    with pytest.warns(navkiln.NavkilnWarning, match="swamp") as caught:
        navkiln.bake(square, {"areas": {"mud": "swamp"}})
    assert caught[0].filename == __file__


def test_progress_is_told_and_can_stop_the_bake(sample):
    seen = []
    navkiln.bake(sample, {"grid.tile": 32}, progress=lambda *counts: seen.append(counts))
    assert len(seen) > 1 and seen[-1][0] == seen[-1][1]
    with pytest.raises(ZeroDivisionError):
        navkiln.bake(sample, progress=lambda done, total: 1 / 0)


def test_reuse_and_shards_give_the_same_mesh(sample, sample_meshes):
    again = navkiln.bake(sample, reuse=sample_meshes)
    assert again.report.tiles_baked == 0
    for shard in range(2):
        navkiln.bake(sample, shard=(shard, 2)).save(f"{shard}.navkiln")
    joined = navkiln.join(["0.navkiln", "1.navkiln"])
    assert joined.summary().hash == again.summary().hash == sample_meshes.summary().hash


def test_files_bytes_and_pickles_keep_the_mesh(sample_meshes):
    sample_meshes.save(pathlib.Path("här.navkiln"))
    for copy in (
        navkiln.load("här.navkiln"),
        navkiln.load(sample_meshes.to_bytes()),
        pickle.loads(pickle.dumps(sample_meshes)),
    ):
        assert copy.summary().hash == sample_meshes.summary().hash
        assert copy.config == sample_meshes.config


def test_loads_past_a_damaged_tile_on_request(square):
    meshes = navkiln.bake((square[0] * 10, square[1]))
    content = bytearray(meshes.to_bytes())
    content[len(content) // 2] ^= 0xFF
    with pytest.raises(navkiln.DamagedTiles):
        navkiln.load(content)
    with pytest.warns(navkiln.NavkilnWarning, match="the tile .* checksum"):
        assert navkiln.load(content, skip_damaged=True).summary().area > 0


def test_a_meshs_arrays_agree_and_outlive_it(sample):
    mesh = navkiln.bake(sample).mesh()
    assert mesh.validate() == []
    assert len(mesh.polygons) == mesh.summary.polygons
    assert mesh.sizes.sum() == pytest.approx(mesh.summary.area)
    inner = mesh.neighbours >= 0
    assert (mesh.corners[mesh.twins[inner]] == mesh.next_vertices[inner]).all()
    assert (mesh.corner_polygons[mesh.twins[inner]] == mesh.neighbours[inner]).all()
    area, corners = mesh.summary.area, mesh.surface.vertices[mesh.surface.triangles]
    vertices, copied = mesh.vertices, mesh.vertices.copy()
    del mesh
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    assert normals[:, 1].sum() / 2 == pytest.approx(area)
    assert (vertices == copied).all() and not vertices.flags.writeable


def test_imports_arrays_and_its_own_export(sample_meshes):
    mesh = sample_meshes.mesh()
    sample_meshes.export("mesh.json")
    assert len(json.loads(pathlib.Path("mesh.json").read_text())["polygons"]) == len(mesh.polygons)
    for imported in navkiln.import_mesh("mesh.json"), navkiln.import_mesh(
        (mesh.vertices, mesh.polygons)
    ):
        assert imported.summary().area == pytest.approx(mesh.summary.area)
