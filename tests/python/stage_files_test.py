"""A config, a study and the viewer name a stage's file."""

import json
import pathlib
import subprocess
import urllib.request

import pandas
import pytest

import navkiln

FAULTY = """
    import navkiln

    @navkiln.stage("regions")
    class Faulty:
        def build(self, request, context):
            return 1 / 0
"""


def test_a_config_names_a_file_beside_it(sample, examples, command, run, write):
    write("methods/mine.py", (examples / "regions/rectangles.py").read_text())
    write("methods/bake.toml", 'regions.use = "mine.py"\nregions.rectangles.longest = 20')
    run(*command, "bake", sample, "-c", "methods/bake.toml", "-o", "level.navkiln")
    meshes = navkiln.bake(sample, "methods/bake.toml")
    assert meshes.report.counters["regions.rectangles"] > 50
    assert navkiln.load("level.navkiln").summary().hash == meshes.summary().hash


def test_the_command_shows_a_traceback(sample, command, run, write):
    write("faulty.py", FAULTY)
    options = "--set", "regions.use=faulty.py", "-o", "level.navkiln"
    printed = run(*command, "bake", sample, *options, status=3)
    assert "regions/faulty failed: ZeroDivisionError" in printed
    assert 'faulty.py", line 6, in build' in printed


@pytest.mark.parametrize(
    "text, message",
    [
        ("x = 1", "declares no plugin"),
        ("def (", "SyntaxError"),
        ("import gone", "ModuleNotFoundError"),
        ("raise SystemExit(0)", "SystemExit"),
        (FAULTY + FAULTY.replace("Faulty", "Other"), "declares 2 plugins"),
        (FAULTY.replace("regions", "passes").replace("build", "run"), "passes"),
    ],
)
def test_refuses_a_file_that_is_no_such_plugin(text, message, write):
    with pytest.raises(navkiln.Error, match=message):
        navkiln.Config({"regions.use": write("mine.py", text)}).check()


def test_tiles_are_reused_until_the_file_changes(square, examples, write):
    text = (examples / "regions/rectangles.py").read_text()
    config = {"regions.use": write("mine.py", text)}
    first = navkiln.bake(square, config)
    assert navkiln.bake(square, config, reuse=first).report.tiles_baked == 0
    write("mine.py", text.replace("range(self.longest)", "range(3)"))
    assert navkiln.bake(square, config, reuse=first).report.tiles_reused == 0


def test_a_study_runs_it_beside_watershed(sample, examples, write):
    variants = ["watershed", examples / "regions/rectangles.py", write("faulty.py", FAULTY)]
    study = {"levels": [sample], "repeats": 1, "queries": {"count": 10}}
    results = navkiln.compare({**study, "matrix": {"regions.use": variants}}, "results")
    table = pandas.DataFrame(results).set_index("variant")
    assert table.status.tolist()[:2] == ["ok", "ok"]
    assert table.coverage["rectangles"] == pytest.approx(table.coverage["watershed"], abs=0.01)
    assert "ZeroDivisionError" in table.reason["faulty"]
    assert pandas.DataFrame(results.per_query).groupby("variant").size()["rectangles"] == 10
    assert pathlib.Path("results/report.html").exists() and "rectangles" in repr(results)


def test_a_mesh_remembers_the_files_that_its_config_named(square, examples):
    files = {
        "regions.use": examples / "regions/rectangles.py",
        "planner.use": examples / "planner/centres.py",
    }
    meshes = navkiln.bake(square, {**files, "world.rebake": True})
    for world in navkiln.World(meshes), navkiln.World(navkiln.load(meshes.to_bytes()), files):
        assert not world.planner_follows_edits
        assert world.add("annex", navkiln.Geometry(square[0] + (20, 0, 0), square[1])).tiles


def test_a_study_follows_what_a_stage_imports_from_its_package(examples, write, monkeypatch):
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    text = (examples / "regions/rectangles.py").read_text().replace("self.longest", "LONGEST")
    write("mine/__init__.py", "")
    stage = write("mine/stage.py", "from .sizes import LONGEST\n" + text)
    level = write("open.map", "type octile\nheight 8\nwidth 8\nmap\n" + "........\n" * 8)
    study = {"levels": [level], "repeats": 1, "base": {"regions.use": stage}}
    runs = []
    for longest in 8, 4:
        write("mine/sizes.py", f"LONGEST = {longest}")
        runs.append(navkiln.compare({**study, "queries": {"count": longest}}, "results"))
    assert runs[0][0]["polygons"] == 1 < runs[1][0]["polygons"]
    assert [len(results.per_query) for results in runs] == [8, 4]


def test_the_viewer_bakes_with_it(sample, examples, command):
    use = f"regions.use={examples}/regions/rectangles.py"
    words = [*command, "view", sample, "--set", use, "--port", "0", "--no-browser"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as viewer:
        try:
            address = viewer.stdout.readline().split()[-1].rstrip("/")
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert "rectangles" in json.dumps(json.load(direct.open(address + "/viewer/state")))
        finally:
            viewer.terminate()
