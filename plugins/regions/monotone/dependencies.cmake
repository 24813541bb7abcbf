list(APPEND libraries regions::watershed)
