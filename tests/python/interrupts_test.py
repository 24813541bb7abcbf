import signal
import subprocess
import sys

import pytest

ENDLESS = """
    import navkiln

    @navkiln.stage("{}")
    class Endless:
        def {}(self, request, context):
            print("running", flush=True)
            while True:
                pass
"""

SCRIPT = """
    import signal, sys, threading, numpy, navkiln
    signal.signal(signal.SIGINT, signal.default_int_handler)
    level = sys.argv[1]
    world = navkiln.World(navkiln.bake(level))
    ends = (38, 0, 36), (41, 13.4, 15)
    def announce():
        threading.Timer(0.2, print, ["running"], {{"flush": True}}).start()
    try:
        {}
    except KeyboardInterrupt:
        print("interrupted", world.find_path(*ends).status)
"""

DAEMON = """
    import sys, threading, time, navkiln
    level = sys.argv[1]
    meshes = navkiln.bake(level)
    world, ends = navkiln.World(meshes), ((38, 0, 36), (41, 13.4, 15))
    def work():
        while True:
            {}
    threading.Thread(target=work, daemon=True).start()
    time.sleep(0.3)
"""


def write_endless_stages(write):
    for stage, method in ("regions", "build"), ("passes", "run"), ("planner", "search"):
        write(f"{stage}.py", ENDLESS.format(stage, method))


def interrupt(*words):
    """Sends Ctrl-C once the program has printed a line. Gives its status, and its last line."""
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as program:
        try:
            assert program.stdout.readline().startswith("running")
            program.send_signal(signal.SIGINT)
            printed = program.communicate(timeout=30)[0]
            return program.returncode, printed.strip().rpartition("\n")[2]
        finally:
            program.kill()


@pytest.mark.parametrize(
    "work",
    [
        'navkiln.bake(level, {"regions.use": "regions.py", "grid.tile": 32})',
        'navkiln.bake(level, {"passes.use": ["passes.py"]})',
        'navkiln.check_plugin("regions.py")',
        'navkiln.World(navkiln.bake(level), {"planner.use": "planner.py"}).find_path(*ends)',
        'navkiln.World(navkiln.bake(level), {"planner.use": "planner.py"})'
        ".distances([ends[0]] * 99, ends[1])",
        'announce(); navkiln.bake(level, {"grid.cell": 0.004})',
        "starts = numpy.tile(ends[0], (3_000_000, 1)); announce(); "
        'world.distances(starts, ends[1], planner="dijkstra", follow_ground=True)',
    ],
)
def test_ctrl_c_stops_the_work_and_python_goes_on(work, sample, write):
    write_endless_stages(write)
    script = write("script.py", SCRIPT.format(work))
    assert interrupt(sys.executable, script, sample) == (0, "interrupted ok")


@pytest.mark.parametrize(
    "work",
    [
        "world.find_path(*ends)",
        "world.distances([ends[0]] * 100_000, ends[1])",
        'navkiln.bake(level, {"grid.cell": 0.004})',
        'navkiln.bake(level, {"regions.use": "regions.py"})',
        'navkiln.World(meshes, {"planner.use": "planner.py"}).find_path(*ends)',
    ],
)
def test_python_exits_quietly_while_a_daemon_thread_works(work, sample, write, run):
    write_endless_stages(write)
    printed = run(sys.executable, write("script.py", DAEMON.format(work)), sample)
    assert printed.replace("running", "").strip() == ""


def test_ctrl_c_ends_the_command(sample, command, write):
    write("endless.py", ENDLESS.format("regions", "build"))
    words = *command, "bake", sample, "--set", "regions.use=endless.py", "-o", "level.navkiln"
    assert interrupt(*words)[0] == -signal.SIGINT
