import math

import numpy as np
import pytest

import navkiln

NAN = math.nan


def close(actual, expected):
    np.testing.assert_allclose(actual, expected, atol=1e-9)


@pytest.fixture(scope="module")
def level(sample_meshes):
    return navkiln.World(sample_meshes)


def test_distances_are_the_single_paths_lengths_on_any_threads(level):
    starts, goals = level.random_points(300, seed=1), level.random_points(300, seed=2)
    goals[::7] += 100
    paths = [level.find_path(start, goal) for start, goal in zip(starts, goals)]
    expected = [path.length if path else math.inf for path in paths]
    assert math.inf in expected and min(expected) < math.inf
    for threads in 0, 1, 64:
        assert level.distances(starts, goals, threads=threads).tolist() == expected
    for found, path in zip(level.find_paths(starts, goals), paths):
        assert found.status == path.status and (found.points == path.points).all()


def test_pairs_are_broadcast(world):
    points = np.array([(1, 0, 2), (8, 0, 2), (11, 0, 2)])
    inf = math.inf
    close(world.distances(points[:, None], points), [[0, 11, inf], [11, 0, inf], [inf, inf, 0]])
    assert world.distances([], []).shape == (0,)
    with pytest.raises(navkiln.Error, match="do not pair"):
        world.distances(points, points[:2])
    with pytest.raises(navkiln.Error, match="holds no points"):
        world.distances(np.zeros((3, 5)), points)


def test_takes_a_list_of_answers_and_warns_of_an_unknown_ban(world):
    with pytest.warns(navkiln.NavkilnWarning, match="watr"):
        close(world.distances([world.nearest((1, 2))], (8, 2), costs={"watr": math.inf}), [11])


def test_snapping_islands_and_heights(world):
    points = [(1, 0.25, 2), (4.2, 0, 2), (11, 0, 2), (50, 0, 2)]
    snapped = world.snap(points)
    close(snapped, [(1, 0, 2), (4, 0, 2), (11, 0, 2), (NAN,) * 3])
    first, second, shut_off, nowhere = world.islands(snapped)
    assert first == second != shut_off and nowhere == -1
    close(world.snap((8.5, 0, 2), island=shut_off, snap=(5, 1)), (10, 0, 2))
    close(world.snap(points, island=-1), snapped)
    close(world.heights(points), [0, NAN, 0, NAN])
    assert world.is_walkable(points).tolist() == [True, False, True, False]
    assert not world.is_walkable((1, 0.25, 2), tolerance=0.2)


def test_steps_slide_or_stop(world):
    starts, targets = [(1, 0, 2), (1, 0, 2), (50, 0, 0)], [(7, 0, 5), (2, 0, 2), (1, 0, 2)]
    close(world.steps(starts, targets), [(4, 0, 5), (2, 0, 2), (NAN,) * 3])
    close(world.steps(starts, targets, slide=False)[0], (4, 0, 3.5))


def test_wall_distances_end_at_the_radius(world):
    close(world.wall_distances([(0.5, 0, 3), (2, 0, 3), (50, 0, 3)], 1.5), [0.5, 1.5, NAN])


def test_random_points_are_uniform_and_follow_their_seed(world):
    points = world.random_points(40_000, seed=3)
    assert world.is_walkable(points).all() and len(np.unique(points, axis=0)) == len(points)
    assert (points[:, 0] > 10).mean() == pytest.approx(16 / 82, abs=0.01)
    assert (points == world.random_points(40_000, seed=3, threads=1)).all()
    assert (world.random_points(5) != world.random_points(5)).any()
    near = world.random_points(200, seed=1, centre=(8, 0, 2), radius=3, reachable=True)
    assert len(near) == 200 and near[:, 0].max() <= 9


@pytest.mark.parametrize("up", ["y", "z"])
def test_a_top_down_map_gives_back_the_map_that_was_baked(up):
    free = np.random.default_rng(1).random((15, 20)) > 0.2
    free[0, 0] = free[-1, -1] = True
    meshes = navkiln.bake(navkiln.GridMap(free=free, cell=0.5, origin=(3, -4), up=up), "exact-2d")
    seen = navkiln.World(meshes).top_down_map(0.5)
    assert (seen.walkable == free).all()
    assert navkiln.World(meshes).top_down_map(0.1).walkable.shape == (75, 100)
    assert seen.extent == pytest.approx((3, 13, -4, 3.5))


def test_a_top_down_map_shows_the_highest_floor_or_one_storey(square):
    vertices, triangles = square
    loft = vertices * (0.5, 1, 1) + (0, 5, 0)
    level = np.vstack([vertices, loft]), np.vstack([triangles, np.add(triangles, 4)])
    world = navkiln.World(navkiln.bake(level))
    assert world.top_down_map(1).heights[10, [5, 15]] == pytest.approx([5, 0], abs=0.01)
    assert world.top_down_map(1, height=0).heights[10, [5, 15]] == pytest.approx([0, 0], abs=0.01)
    assert world.top_down_map(1, height=5).walkable[10, [5, 15]].tolist() == [True, False]
    with pytest.raises(navkiln.Error, match="larger cell"):
        world.top_down_map(1e-6)
