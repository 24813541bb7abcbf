list(APPEND libraries erosion::chamfer)
