list(APPEND libraries contours::trace)
