list(APPEND libraries simplifier::douglas-peucker library::boost)
