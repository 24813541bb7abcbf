import pickle

import numpy as np
import pandas
import pytest

import navkiln

STARTS, GOALS = [(3, 0, 10), (17, 0, 10)], [(17, 0, 10), (3, 0, 10)]


@pytest.fixture
def floor(square):
    return navkiln.World(navkiln.bake(square))


@pytest.fixture
def crowd(floor):
    crowd = navkiln.Crowd(floor)
    crowd.add_all(STARTS, GOALS)
    return crowd


def test_agents_pass_each_other_and_arrive(crowd):
    tracks = crowd.run(20)
    assert crowd.arrays().statuses.tolist() == ["arrived"] * 2
    assert sorted(event.agent for _, event in tracks.events if event.kind == "arrived") == [0, 1]
    gaps = np.linalg.norm(tracks.of(0) - tracks.of(1), axis=1)
    assert gaps.min() > 0.98 * 2 * crowd.agent(0).radius
    table = pandas.DataFrame(tracks)
    assert table.columns.tolist() == ["step", "time", "agent", "x", "y", "z"]
    assert table.groupby("agent").x.last().tolist() == pytest.approx([17, 3], abs=0.5)


def test_a_long_run_records_fewer_steps_or_is_refused(crowd):
    assert crowd.run(25 / crowd.rate, every=10)["step"][::2].tolist() == [0, 10, 20, 25]
    with pytest.raises(navkiln.Error, match="at most 20,000,000"):
        crowd.run(1e9)


def test_a_pickle_runs_on_alike(crowd):
    crowd.run(1)
    other = pickle.loads(pickle.dumps(crowd))
    assert (other.run(2).positions == crowd.run(2).positions).all()


def test_options_change_one_at_a_time(crowd):
    crowd.set_options(0, speed=0.5, avoid="wet")
    crowd.set_options(0, priority=3)
    assert (crowd.options(0)["speed"], crowd.options(0)["avoid"]) == (0.5, {"wet"})
    crowd.run(2)
    assert np.linalg.norm(crowd.agent(0).velocity) == pytest.approx(0.5)


def test_a_refused_agent_leaves_the_crowd_as_it_was(crowd):
    with pytest.raises(navkiln.Error):
        crowd.add_all([(5, 0, 5), (500, 0, 5)])
    assert list(crowd) == [0, 1]
    for agent in -1, 2, 2**40:
        assert agent not in crowd
        with pytest.raises(navkiln.Error):
            crowd.agent(agent)


def test_a_walker_follows_its_path(floor):
    walker = navkiln.Walker(floor, STARTS[0], speed=2)
    walker.set_destination(GOALS[0])
    walker.step(0.1)
    walker = pickle.loads(pickle.dumps(walker))
    kinds = [event.kind for _ in range(100) for event in walker.step(0.1)]
    assert kinds == ["arrived"]
    assert walker.state.position == pytest.approx(GOALS[0], abs=0.5)


def test_meshes_paths_and_tracks_show_in_a_notebook(floor, crowd):
    things = floor.edited_mesh().mesh, floor.find_path(*STARTS), crowd.run(10)
    pictures = [thing._repr_png_() for thing in things]
    assert all(picture.startswith(b"\x89PNG") for picture in pictures)
    assert len(set(pictures)) == 3
    assert floor.picture(view="oblique").png != floor.picture().png
