list(APPEND libraries Boost::headers)
