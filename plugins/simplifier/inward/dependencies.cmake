list(APPEND libraries simplifier::douglas-peucker)
