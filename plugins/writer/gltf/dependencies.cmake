list(APPEND libraries shared::pictures shared::text library::json)
