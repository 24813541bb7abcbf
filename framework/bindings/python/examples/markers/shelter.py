import numpy as np

import navkiln
from navkiln.stages import Areas, Context, MarkRequest


@navkiln.stage("markers")
class Shelter:
    """Gives an area type to the floor that has a roof over it."""

    area: str = navkiln.parameter("indoors", help="An area type that the config's [areas] has")
    roof: float = navkiln.parameter(6.0, min=0, help="The highest that counts")

    def mark(self, request: MarkRequest, context: Context) -> Areas:
        floors = request.floors
        if self.area not in request.area_names:
            context.warn(f'nothing is marked, since the config has no area type "{self.area}"')
            return floors.area
        headroom = (floors.ceiling - floors.height) * request.tile.cell_height
        return np.where(headroom <= self.roof, request.area_names.index(self.area), floors.area)
