import gc
import pickle
import traceback

import numpy as np
import pytest

import navkiln
from navkiln import stages

EXAMPLES = [
    "filters/flood",
    "markers/shelter",
    "regions/rectangles",
    "simplifier/collinear",
    "partition/wrapping",
    "passes/enclosure",
    "planner/centres",
    "avoidance/sidestep",
]


@pytest.fixture
def found(examples):
    return navkiln.Config(plugin_dirs=[examples])


@pytest.mark.parametrize("example", EXAMPLES)
def test_each_stage_passes_its_conformance_suite(example, found):
    outcome = navkiln.check_plugin(example, found)
    assert outcome and len(outcome.checks) > 2, outcome


def test_the_suite_finds_a_fault():
    @navkiln.stage("regions")
    class AllOne:
        """Makes one region of all."""

        def build(self, request, context):
            return request.floors.walkable

    assert navkiln.check_plugin(AllOne).failures


def test_a_filter_takes_ground_away(sample, found):
    filters = ["steps", "ledges", "headroom", "solids", "flood"]
    meshes = navkiln.bake(sample, [found, {"filters.use": filters, "filters.flood.height": 2}])
    assert 1.5 < meshes.summary().bounds[0, 1] < 2.5


def test_a_marker_gives_area_types(sample, found):
    world = navkiln.World(
        navkiln.bake(sample, [found, {"markers.use": ["shelter"], "areas.indoors": []}])
    )
    mesh = world.edited_mesh().mesh
    assert {mesh.area_names[area] for area in mesh.areas} == {"ground", "indoors"}
    assert world.nearest((38, 0, 36)).area == "ground"


@pytest.mark.parametrize("example", EXAMPLES[2:5])
def test_another_way_to_polygons_covers_the_same_ground(example, sample, found):
    stage, name = example.split("/")
    plain = {"walls.use": "cells", "simplifier.use": "none"}
    meshes = navkiln.bake(sample, [found, plain, {f"{stage}.use": name}], check=True)
    usual = navkiln.bake(sample, plain).summary()
    assert meshes.summary().hash != usual.hash
    assert meshes.summary().area == pytest.approx(usual.area, rel=0.001)
    assert navkiln.World(meshes).reachable((38, 0, 36), (41, 13.4, 15))


@pytest.mark.parametrize("longest", [1, 3, 8])
def test_the_tutorials_method_works_with_small_rectangles(longest, sample, sample_meshes, found):
    config = {"regions.use": "rectangles", "regions.rectangles.longest": longest}
    area = navkiln.bake(sample, [found, config], check=True).summary().area
    assert area == pytest.approx(sample_meshes.summary().area, rel=0.01)


def test_a_pass_changes_the_mesh(found):
    @navkiln.stage("passes")
    class Ferry:
        def run(self, request, context):
            east = request.mesh.centres[:, 0]
            return stages.MeshChanges(
                dropped=east > 4,
                areas={int(east.argmin()): "quay"},
                links=[stages.MeshLink((0.5, 0, 0.5), (2.5, 0, 0.5), name="ferry")],
            )

    level = navkiln.GridMap(free=[[1, 0, 1, 0, 1]])
    world = navkiln.World(navkiln.bake(level, [found, {"passes.use": [Ferry, "enclosure"]}]))
    assert world.is_walkable([(0.5, 0.5), (2.5, 0.5), (4.5, 0.5)]).tolist() == [True, True, False]
    assert world.find_path((0.5, 0.5), (2.5, 0.5)).links[0].name == "ferry"
    quay = world.nearest((0.5, 0.5))
    assert quay.area == "quay" and world.attribute("enclosure", quay) == 1
    assert world.attribute("enclosure", quay.polygon) == 1


def test_a_planner_answers_batches_and_follows_edits(rooms, found):
    world = navkiln.World(rooms, [found, {"planner.use": "centres"}])
    assert world.distances(np.tile((1, 2), (200, 1)), (8, 2)) == pytest.approx(11)
    world.add("post", navkiln.Box((4.5, 1, 6), (1, 2, 2)))
    shortest = world.find_path((1, 2), (8, 2), planner="polyanya").length
    assert world.find_path((1, 2), (8, 2)).length == pytest.approx(shortest) and shortest > 12


def test_avoidance_steers_a_crowd(square, found):
    def gap(method):
        config = {"avoidance.use": method, "crowd.contacts": False, "crowd.right_of_way": False}
        crowd = navkiln.Crowd(navkiln.World(navkiln.bake(square)), [found, config])
        crowd.add_all([(3, 0, 10), (17, 0, 10)], [(17, 0, 10), (3, 0, 10)])
        tracks = crowd.run(8)
        return np.linalg.norm(tracks.of(0) - tracks.of(1), axis=1).min() / crowd.agent(0).radius

    assert gap("none") < 1 and gap("sidestep") > 1.9


@pytest.mark.parametrize("threads", [1, 2])
def test_a_stage_cannot_wait_for_its_own_crowd(square, threads):
    @navkiln.stage("avoidance")
    class Nosy:
        def avoid(self, request, context):
            return request.preferred * crowd.time

    world = navkiln.World(navkiln.bake(square))
    crowd = navkiln.Crowd(world, {"avoidance.use": Nosy}, threads=threads)
    crowd.add_all(world.random_points(100, seed=1), (10, 0, 10))
    with pytest.raises(navkiln.Error, match="in the middle of its step"):
        crowd.run(1)


def test_parameters_are_declared_checked_and_stored(square, write):
    seen = []

    @navkiln.stage("passes")
    class Probe:
        weight: float = navkiln.parameter(1, min=0, max=5)
        mode: str = navkiln.parameter("a", choices=["a", "b"])
        names: tuple[str, ...] = ()
        table: stages.InputFile = stages.InputFile()

        def run(self, request, context):
            seen.append((self.weight, self.mode, list(self.names), self.table.content))

    write("table.txt", "1 2")
    given = {"weight": 2.5, "names": ["x"], "table": "table.txt"}
    meshes = navkiln.bake(square, {"passes.use": [Probe], "passes.probe": given})
    assert seen == [(2.5, "a", ["x"], b"1 2")] and "weight = 2.5" in meshes.config
    for wrong, message in ({"weight": 6}, "5"), ({"mode": "c"}, "mode"), ({"wieght": 1}, "weight"):
        with pytest.raises(navkiln.Error, match=message):
            navkiln.bake(square, {"passes.use": [Probe], "passes.probe": wrong})


def test_arrays_outlive_their_call_and_the_context_does_not(square):
    kept = []

    @navkiln.stage("markers")
    class Hoarder:
        def mark(self, request, context):
            kept.append((request.floors.height, request.floors.height.copy(), context))
            return request.floors.area

    navkiln.bake(square, {"markers.use": [Hoarder]})
    gc.collect()
    navkiln.bake((square[0] * 2 + 7, square[1]))
    heights, copied, context = kept[0]
    assert heights.flags.owndata and (heights == copied).all()
    with pytest.raises(navkiln.Error, match="has ended"):
        context.warn("late")


def test_an_exception_keeps_its_traceback(square):
    def helper():
        raise KeyError("lost")

    @navkiln.stage("regions")
    class Faulty:
        def build(self, request, context):
            helper()

    with pytest.raises(navkiln.PluginError, match="regions/faulty failed: KeyError") as raised:
        navkiln.bake(square, {"regions.use": Faulty})
    frames = traceback.extract_tb(raised.value.__cause__.__traceback__)
    assert [frame.name for frame in frames][-2:] == ["build", "helper"]


@pytest.mark.parametrize(
    "stage, method, answer",
    [
        ("filters", "filter", lambda request: None),
        ("markers", "mark", lambda request: np.full(len(request.floors), 77)),
        ("regions", "build", lambda request: [1, 2, 3]),
        ("regions", "build", lambda request: np.arange(len(request.floors)) % 2),
        ("simplifier", "simplify", lambda request: request.outlines.corners < 0),
        ("partition", "partition", lambda request: [[[0, 1, 10**6]]] * len(request.outlines)),
        ("partition", "partition", lambda request: [[[0, 0, 0]]] * len(request.outlines)),
        ("partition", "partition", lambda request: [["abc"]] * len(request.outlines)),
        ("passes", "run", lambda request: stages.MeshChanges(dropped=[10**6])),
        ("planner", "search", lambda request: stages.Route(corridor=[10**6])),
        ("planner", "search", lambda request: stages.Route(corridor=[0, 0, 0])),
        ("planner", "search", lambda request: stages.Route(links=[(9, 0)])),
        ("planner", "search", lambda request: stages.Route(points=[((1, 0, 1), 10**6)] * 2)),
        (
            "planner",
            "search",
            lambda request: stages.Route(points=[stages.MeshPoint(np.ones(3), 10**6)] * 2),
        ),
    ],
)
def test_a_wrong_answer_is_blamed_on_its_plugin(sample, stage, method, answer):
    wrong = navkiln.stage(stage)(type("Wrong", (), {method: lambda _, request, c: answer(request)}))
    config = {f"{stage}.use": [wrong] if stage.endswith(("ers", "ses")) else wrong}
    with pytest.raises(navkiln.PluginError, match=f"{stage}/wrong"):
        navkiln.World(navkiln.bake(sample, config)).find_path((38, 0, 36), (41, 13.4, 15))


def test_refuses_a_class_that_cannot_be_a_plugin():
    with pytest.raises(navkiln.Error, match="no stage that can be written in Python"):
        navkiln.stage("voxelizer")
    with pytest.raises(navkiln.Error, match="add def build"):
        navkiln.stage("regions")(type("Empty", (), {}))
    with pytest.raises(navkiln.Error, match="is no plugin"):
        navkiln.Config({"regions.use": dict})


def test_a_mesh_is_of_use_without_the_class_that_baked_it(square):
    @navkiln.stage("regions")
    class OneEach:
        def build(self, request, context):
            return np.arange(len(request.floors))

    meshes = navkiln.bake(square, {"regions.use": OneEach, "grid.cell": 2})
    assert pickle.loads(pickle.dumps(navkiln.Crowd(navkiln.World(meshes)))).time == 0
    for copy in navkiln.load(meshes.to_bytes()), pickle.loads(pickle.dumps(meshes)):
        assert navkiln.World(copy).find_path((5, 0, 5), (15, 0, 5)).length == pytest.approx(10)
