list(APPEND libraries shared::text library::boost)
