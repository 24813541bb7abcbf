list(APPEND libraries library::fmt)
