list(APPEND libraries planner::polyanya)
