list(APPEND libraries shared::text library::fmt)
