from collections.abc import Iterator

import numpy as np

import navkiln
from navkiln.stages import Context, Floats, Indices, PartitionRequest


def turn(a: Floats, b: Floats, c: Floats) -> Floats:
    """Above 0 where a, b and c run counter-clockwise seen from above."""
    first, second = b - a, c - a
    return first[..., 2] * second[..., 0] - first[..., 0] * second[..., 2]


def angle(a: Floats, b: Floats, c: Floats) -> Floats:
    """At a, counter-clockwise from b to c."""
    signed: Floats = np.arctan2(turn(a, b, c), ((b - a) * (c - a))[..., ::2].sum(axis=-1))
    return signed % (2 * np.pi)


def apex(points: Floats, a: int, b: int, front: Indices) -> int:
    """Of the vertices that make an empty triangle with an edge, the one with the widest angle."""
    start, end = points[front[:, 0]], points[front[:, 1]]
    # Where rings touch, two vertices may lie at one place. One of them faces the edge.
    order = np.lexsort([angle(start, end, points[a]), -angle(start, points[a], points[b])])
    for c in front[order[turn(points[a], points[b], start[order]) > 0], 0]:
        p, q = points[[a, b, c], None], points[[b, c, a], None]
        sides = turn(p, q, start)
        is_inside = (sides >= 0).all(axis=0) & ((sides > 0).sum(axis=0) > 1)
        crosses = (sides * turn(p, q, end) < 0) & (turn(start, end, p) * turn(start, end, q) < 0)
        if not is_inside.any() and not crosses.any():
            return int(c)
    raise ValueError("an outline crosses itself")


@navkiln.stage("partition")
class Wrapping:
    """Makes the constrained Delaunay triangulation by gift wrapping, in quadratic time."""

    def partition(self, request: PartitionRequest, context: Context) -> Iterator[list[list[int]]]:
        outlines = request.outlines
        for outline in range(len(outlines)):
            rings = [ring.tolist() for ring in outlines.rings(outline)]
            front = dict.fromkeys(edge for ring in rings for edge in zip(ring, ring[1:] + ring[:1]))
            triangles = []
            while front:
                a, b = next(iter(front))
                c = apex(outlines.vertices, a, b, np.array(list(front)))
                for start, end in (a, b), (b, c), (c, a):
                    if (start, end) in front:
                        del front[start, end]
                    else:
                        front[end, start] = None
                triangles.append([a, b, c])
            yield triangles
