list(APPEND libraries simplifier::douglas-peucker Boost::headers)
