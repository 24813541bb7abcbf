import navkiln
from navkiln.stages import Context, FilterRequest, Flags


@navkiln.stage("filters")
class Flood:
    """Takes away the ground that lies under water."""

    height: float = navkiln.parameter(-0.5, help="Of the water's surface")

    def filter(self, request: FilterRequest, context: Context) -> Flags:
        return request.spans.positions[:, 1] >= self.height
