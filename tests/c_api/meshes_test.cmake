target_link_libraries(${target} PRIVATE navkiln_c)
