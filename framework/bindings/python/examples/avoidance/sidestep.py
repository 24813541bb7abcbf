import numpy as np

import navkiln
from navkiln.stages import AvoidRequest, Awareness, Context, Floats


@navkiln.stage("avoidance")
class Sidestep:
    """Steps aside by as much as a neighbour would come too near at its closest approach."""

    horizon: float = navkiln.parameter(3.0, min=0.1, unit="seconds", help="How far it looks ahead")

    def awareness(self) -> Awareness:
        return Awareness(neighbour_seconds=self.horizon)

    def avoid(self, request: AvoidRequest, context: Context) -> Floats:
        agent, offset, velocity, radius, share = request.neighbours
        closing = request.preferred[agent] - velocity
        when = (offset * closing).sum(axis=1) / np.maximum((closing**2).sum(axis=1), 1e-12)
        when = np.clip(when, 0, self.horizon)
        # The nudge makes two that meet head-on pass on opposite sides.
        nearest = offset - closing * when[:, None] + 1e-3 * closing[:, ::-1] * (1, -1)
        distance = np.maximum(np.linalg.norm(nearest, axis=1), 1e-12)
        lack = np.maximum(1.2 * (request.radius[agent] + radius) - distance, 0)
        pace = 2 * share * lack / np.maximum(when, 0.25)

        chosen = request.preferred.copy()
        np.subtract.at(chosen, agent, nearest * (pace / distance)[:, None])
        speed = np.maximum(np.linalg.norm(chosen, axis=1), 1e-12)
        chosen *= np.minimum(request.speed / speed, 1)[:, None]
        return chosen
