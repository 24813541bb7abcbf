import numpy as np

import navkiln
from navkiln.stages import Context, MeshChanges, PassRequest


@navkiln.stage("passes")
class Enclosure:
    """Gives each polygon the attribute "enclosure": the share of its border that is wall."""

    def run(self, request: PassRequest, context: Context) -> MeshChanges:
        mesh = request.mesh
        edges = mesh.vertices[mesh.next_vertices] - mesh.vertices[mesh.corners]
        lengths = np.linalg.norm(edges, axis=1)
        walls = np.bincount(mesh.corner_polygons, lengths * (mesh.neighbours < 0))
        borders = np.bincount(mesh.corner_polygons, lengths)
        return MeshChanges(attributes={"enclosure": walls / borders})
