import pathlib
import pickle

import numpy as np
import pytest

import navkiln


def agent_of(level, config):
    return navkiln.bake(level, config).mesh().agent


def test_a_config_is_a_dict_a_file_a_preset_or_layers(square, write):
    file = write("tall.toml", "agent.height = 3\nagent.radius = 1")
    assert agent_of(square, {"agent.radius": 0.25}).radius == 0.25
    assert agent_of(square, {"agent": {"radius": np.float32(0.25)}}).radius == 0.25
    assert agent_of(square, "tall.toml").height == agent_of(square, file).height == 3
    assert agent_of(square, [file, {"agent.radius": 0.25}])[1:3] == (0.25, 3)
    assert "fast" in navkiln.presets()
    assert "monotone" in navkiln.bake(square, "fast").config


def test_a_config_reads_its_file_once(square, write):
    file = write("wide.toml", "agent.radius = 1")
    config = navkiln.Config(file)
    file.unlink()
    assert agent_of(square, [config, {"agent.height": 3}])[1:3] == (1, 3)
    assert navkiln.World(navkiln.bake(square, config), config).picture(100).png


def test_a_pickled_config_opens_its_file_again(square, write):
    config = navkiln.Config(write("wide.toml", "agent.radius = 1"))
    assert agent_of(square, pickle.loads(pickle.dumps(config))).radius == 1


@pytest.mark.parametrize(
    "config, message",
    [
        ({"agent.raduis": 1}, 'did you mean "radius"'),
        ({"agent.radius": "wide"}, "agent.radius"),
        ({"agent.radius": True}, "agent.radius"),
        ({"agent.radius": float("nan")}, "agent.radius"),
        ({"agent.radius": 10**30}, "too large"),
        ({"agent.radius": object()}, "agent.radius cannot be"),
        ({"regions.use": "watershead"}, 'did you mean "watershed"'),
        ("fsat", "fast"),
        (pathlib.Path("fast"), "fast"),
    ],
)
def test_refuses_a_wrong_config(config, message):
    with pytest.raises(navkiln.Error, match=message):
        navkiln.Config(config).check()


def test_refuses_a_dict_that_holds_itself():
    config = {}
    config["agent"] = config
    with pytest.raises(navkiln.Error, match="nested"):
        navkiln.Config(config)


def test_lists_plugins_with_their_schemas(examples):
    found = navkiln.plugins("regions", navkiln.Config(plugin_dirs=[examples]))
    by_name = {plugin.name: plugin for plugin in found}
    assert by_name["watershed"].is_default
    assert by_name["rectangles"].file == examples / "regions/rectangles.py"
    [longest] = by_name["rectangles"].parameters
    assert (longest.name, longest.type, longest.default, longest.min) == (
        "longest",
        "integer",
        64,
        1,
    )
