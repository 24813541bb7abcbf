list(APPEND libraries library::boost)
