import heapq
import math

import navkiln
from navkiln.stages import Context, PrepareRequest, Route, SearchRequest

# For each polygon: a corner to leave by, the polygon beyond, and the length between their centres.
Graph = list[list[tuple[int, int, float]]]


@navkiln.stage("planner", capabilities=["area_costs"])
class Centres:
    """Dijkstra's search between the centres of polygons."""

    def prepare(self, request: PrepareRequest, context: Context) -> Graph:
        mesh, centres = request.mesh, request.mesh.centres.tolist()
        graph: Graph = [[] for _ in centres]
        edges = zip(mesh.corner_polygons.tolist(), mesh.neighbours.tolist())
        for corner, (polygon, beyond) in enumerate(edges):
            if beyond >= 0:
                length = math.dist(centres[polygon], centres[beyond])
                graph[polygon].append((corner, beyond, length))
        return graph

    def search(self, request: SearchRequest, context: Context) -> Route:
        graph: Graph = request.prepared
        mesh, costs = request.mesh, request.costs[request.mesh.areas]
        entries: dict[int, int] = {}  # for each expanded polygon: the corner that led there
        queue = [(0.0, request.start.polygon, -1)]
        while queue and request.goal.polygon not in entries and len(entries) < request.budget:
            cost, polygon, entry = heapq.heappop(queue)
            if polygon in entries:
                continue
            entries[polygon] = entry
            for corner, beyond, length in graph[polygon]:
                if beyond not in entries and costs[beyond] < math.inf:
                    step = length * (costs[polygon] + costs[beyond]) / 2
                    heapq.heappush(queue, (cost + step, beyond, corner))

        trace = mesh.centres[list(entries) if request.trace else []]
        if request.goal.polygon not in entries:
            return Route(found=False, over_budget=bool(queue), expanded=len(entries), trace=trace)
        corridor, corner = [], entries[request.goal.polygon]
        while corner >= 0:
            corridor.append(corner)
            corner = entries[mesh.corner_polygons[corner]]
        return Route(corridor=corridor[::-1], graph_cost=cost, expanded=len(entries), trace=trace)
