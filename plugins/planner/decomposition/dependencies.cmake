list(APPEND libraries partition::ratio-split Boost::headers)
