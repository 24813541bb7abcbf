target_link_libraries(${target} PRIVATE library::xxhash)
