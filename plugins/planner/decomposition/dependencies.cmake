list(APPEND libraries partition::ratio-split library::boost)
