list(APPEND libraries fmt::fmt)
