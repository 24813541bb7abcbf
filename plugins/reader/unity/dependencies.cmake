list(APPEND libraries reader::json)
