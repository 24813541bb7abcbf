list(APPEND libraries planner::astar Boost::headers)
