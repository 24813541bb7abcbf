import numpy as np

import navkiln
from navkiln.stages import Context, Flags, SimplifyRequest


@navkiln.stage("simplifier", capabilities=["keeps_walls"])
class Collinear:
    """Drops the corners at which a border runs straight on."""

    def simplify(self, request: SimplifyRequest, context: Context) -> Flags:
        outlines = request.outlines
        points = outlines.vertices[outlines.corners]
        turn = np.cross(points - points[outlines.before], points[outlines.after] - points)
        needed = turn.any(axis=1) | (outlines.across != outlines.across[outlines.before])
        # A vertex that one ring needs stays in all, so that shared borders stay alike.
        return np.isin(outlines.corners, outlines.corners[needed])
