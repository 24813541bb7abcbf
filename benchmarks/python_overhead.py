"""Python's side of python_overhead.cpp. It reads a line of queries, and then a mesh."""

import json
import sys
import time

import numpy as np

import navkiln


def measure(world: navkiln.World, ends: list[list[float]]) -> list[float]:
    starts, goals = np.hsplit(np.array(ends), 2)
    pairs = [(tuple(row[:3]), tuple(row[3:])) for row in ends]

    laps = [time.perf_counter()]
    distances = world.distances(starts, goals)
    laps.append(time.perf_counter())
    for start, goal in pairs:
        world.find_path(start, goal)
    laps.append(time.perf_counter())
    for start, _ in pairs:
        world.find_path(start, start)
    laps.append(time.perf_counter())

    times = np.diff(laps) * (1e3, 1e6 / len(pairs), 1e6 / len(pairs))
    return [*times, distances[np.isfinite(distances)].sum()]


def main() -> None:
    sys.stdin.buffer.seek(0)
    ends = json.loads(sys.stdin.buffer.readline())
    world = navkiln.World(navkiln.load(sys.stdin.buffer.read()))
    measure(world, ends)
    print(json.dumps(measure(world, ends)))


if __name__ == "__main__":
    main()
