list(APPEND libraries library::boost library::json)
