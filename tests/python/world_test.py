import concurrent.futures
import copy
import math
import multiprocessing
import pickle

import numpy as np
import pytest

import navkiln

START, GOAL = (1, 0, 2), (8, 0, 2)
ROUND_THE_WALL = 5 + 1 + 5


def test_a_path_has_a_status_a_length_and_points(world):
    path = world.find_path(START, GOAL)
    assert path and path.status == "ok"
    assert path.length == pytest.approx(ROUND_THE_WALL)
    assert path.points == pytest.approx(np.array([START, (4, 0, 6), (5, 0, 6), GOAL]))


def test_a_failed_path_says_why(world):
    for goal, status in ((11, 0, 2), "unreachable"), ((50, 0, 2), "off_mesh"):
        path = world.find_path(START, goal)
        assert not path and path.status == status and path.points.shape == (0, 3)
    assert world.find_path(START, (11, 0, 2), partial=True).status == "partial"
    assert world.find_path(START, GOAL, budget=1).status == "over_budget"


def test_a_point_is_any_sequence_or_an_earlier_answer(world):
    for start in list(START), np.float32(START), (1, 2), world.nearest(START):
        assert world.find_path(start, GOAL).length == pytest.approx(ROUND_THE_WALL)


@pytest.mark.parametrize("point", [None, "1,0,2", (1,), (1, 2, 3, 4), [START], (math.nan, 0, 0)])
def test_refuses_what_is_no_point(world, point):
    with pytest.raises(navkiln.Error):
        world.find_path(point, GOAL)


def test_a_mesh_with_storeys_needs_a_height(sample_meshes):
    with pytest.raises(navkiln.Error, match="needs a height"):
        navkiln.World(sample_meshes).nearest((38, 36))


def test_refuses_a_wrong_option(world):
    with pytest.raises(TypeError, match='did you mean "partial"'):
        world.find_path(START, GOAL, partiall=True)
    with pytest.raises(TypeError, match="budget cannot be -1"):
        world.find_path(START, GOAL, budget=-1)


def test_answers_about_the_surface(world):
    assert world.nearest((4.2, 0, 2)).position == pytest.approx([4, 0, 2])
    assert world.nearest((50, 0, 2)) is None
    assert world.height((1, 0.3, 2)) == 0
    assert world.reachable(START, GOAL) and not world.reachable(START, (11, 0, 2))
    end, wall = world.raycast(START, (7, 0, 5))
    assert end.position == pytest.approx([4, 0, 3.5]) and wall.normal == pytest.approx([-1, 0, 0])
    assert world.move(START, (7, 0, 5)).end.position == pytest.approx([4, 0, 5])
    assert world.nearest_wall(START).distance == pytest.approx(1)
    assert world.find_path_to_nearest(START, [GOAL, (1, 0, 7)]).goal == 1


def test_a_search_in_slices_ends_like_a_whole_one(sample_meshes):
    world, ends = navkiln.World(sample_meshes), ((38, 0, 36), (41, 13.4, 15))
    search, slices = world.begin_path(*ends), 1
    while not search.advance(1):
        slices += 1
    assert slices > 1
    assert (search.path.points == world.find_path(*ends).points).all()


def test_edits_change_paths_but_not_a_pinned_view_or_an_instance(world):
    path, pinned, instance = world.find_path(START, GOAL), world.pin(), copy.copy(world)
    assert world.add("door", navkiln.Box((4.5, 1, 7), np.array([1, 2, 2]))).version == 1
    assert world.find_path(START, GOAL).status == "unreachable"
    assert not world.check_path(path)
    assert pinned.check_path(path) and instance.find_path(START, GOAL)
    world.remove("door")
    assert world.find_path(START, GOAL).length == pytest.approx(ROUND_THE_WALL)


def test_marks_cost_and_links_join(rooms):
    world = navkiln.World(rooms)
    world.add("pool", navkiln.Prism([(0, 3), (4, 3), (4, 4), (0, 4)], -1, 1), area="water")
    assert world.find_path(START, (1, 0, 7), costs={"water": 3}).cost == pytest.approx(7)
    assert not world.find_path(START, GOAL, costs={"water": math.inf})
    world.add("hatch", navkiln.Link(GOAL, (11, 0, 2)), tags="locked")
    assert [link.name for link in world.find_path(START, (11, 0, 4)).links] == ["hatch"]
    assert not world.find_path(START, (11, 0, 4), avoid="locked")


def test_a_refused_list_changes_nothing(world):
    post = navkiln.addition("post", navkiln.Cylinder((2, 0, 2), 0.5, 2))
    with pytest.raises(navkiln.Error, match="ghost"):
        world.apply([post, {"remove": "ghost"}])
    assert world.version == 0 and world.edits == []


def test_geometry_is_baked_at_run_time(square):
    world = navkiln.World(navkiln.bake(square, {"world.rebake": True}))
    vertices, triangles = square
    assert world.add("annex", navkiln.Geometry(vertices + (20, 0, 0), triangles)).tiles
    assert world.find_path((5, 0, 5), (35, 0, 5)).length == pytest.approx(30)
    assert world.bounds[1, 0] > 39
    assert pickle.loads(pickle.dumps(world)).reachable((5, 0, 5), (35, 0, 5))


def test_pickles_keep_edits_and_answers(world):
    world.add("post", navkiln.Cylinder((2.5, 0, 4), 0.5, 2))
    path = world.find_path(START, GOAL, polygons=True)
    assert path.length > ROUND_THE_WALL
    other_world, other_path = pickle.loads(pickle.dumps((world, path)))
    assert (other_world.find_path(START, GOAL).points == path.points).all()
    assert (other_path.polygons == path.polygons).all() and other_path.length == path.length


def lengths_on(world):
    return world.distances(np.tile(START, (500, 1)), GOAL)


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_works_in_other_processes_after_its_threads_have_run(world, method):
    expected = lengths_on(world)
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert (pool.apply_async(lengths_on, [world]).get(60) == expected).all()


def test_threads_ask_while_another_edits(world):
    def ask(_):
        return {world.find_path(START, GOAL).status for _ in range(200)}

    with concurrent.futures.ThreadPoolExecutor(3) as pool:
        answers = pool.map(ask, range(3))
        for _ in range(20):
            world.add("door", navkiln.Box((4.5, 1, 7), (1, 2, 2)))
            world.remove("door")
        assert set().union(*answers) <= {"ok", "unreachable"}


def test_a_stream_answers_like_the_whole_mesh(sample_meshes):
    sample_meshes.save("level.navkiln")
    stream = navkiln.MeshStream("level.navkiln")
    ends = (38, 0, 36), (41, 13.4, 15)
    whole = navkiln.World("level.navkiln").find_path(*ends).length
    assert navkiln.World(stream).distances(*ends) == pytest.approx(whole, rel=0.05)
    assert stream.usage.tiles_read > 0
    streamed = navkiln.World(stream)
    assert streamed.is_walkable(ends[0])
    expected = navkiln.World(sample_meshes).top_down_map(1).walkable
    assert (streamed.top_down_map(1).walkable == expected).all()
    with pytest.raises(navkiln.Error, match="no numbers"):
        streamed.islands(ends)
    streamed.set_anchors([(ends[0], 5)])
    assert [radius for _, radius in streamed.anchors] == [5]


def test_each_agent_has_its_world(square):
    meshes = navkiln.bake(square, {"agents": {"ogre": {"radius": 2}}})
    assert navkiln.World(meshes, agent="ogre").bounds[0, 0] == pytest.approx(2, abs=0.3)
    assert navkiln.World(meshes.mesh("ogre")).agent.radius == 2
    with pytest.raises(navkiln.Error, match="ogre"):
        navkiln.World(meshes, agent="orge")
