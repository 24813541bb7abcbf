list(APPEND libraries shared::detour shared::text Boost::headers)
