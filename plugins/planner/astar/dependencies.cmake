list(APPEND libraries planner::polyanya smoother::funnel)
