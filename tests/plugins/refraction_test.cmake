target_link_libraries(${target} PRIVATE smoother::funnel)
