list(APPEND libraries shared::detour shared::text library::boost)
