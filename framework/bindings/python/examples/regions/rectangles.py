import numpy as np

import navkiln
from navkiln.stages import HIGH_X, HIGH_Z, Context, Indices, RegionsRequest


@navkiln.stage("regions")
class Rectangles:
    """Covers the floor with rectangles, each as wide and then as deep as it can be."""

    longest: int = navkiln.parameter(64, min=1, unit="cells", help="The longest side")

    def build(self, request: RegionsRequest, context: Context) -> Indices:
        floors = request.floors
        right, ahead = floors.neighbours[:, HIGH_X], floors.neighbours[:, HIGH_Z]
        free = floors.walkable & floors.in_core
        labels = np.zeros(len(floors), np.int32)

        def can_join(row: Indices, corner: int) -> bool:
            in_line = np.array_equal(right[row[:-1]], row[1:])
            return in_line and bool(np.all(free[row] & (floors.area[row] == floors.area[corner])))

        for corner in np.flatnonzero(free).tolist():
            if not free[corner]:
                continue
            first = [corner]
            while len(first) < self.longest and can_join(right[first[-1:]], corner):
                first.append(right[first[-1]])
            row = np.array(first)
            for _ in range(self.longest):
                labels[row], free[row] = corner, False
                row = ahead[row]
                if not can_join(row, corner):
                    break
            context.count("rectangles")
        return labels
