list(APPEND libraries planner::astar library::boost)
