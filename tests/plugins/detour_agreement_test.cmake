if(TARGET navkiln_detour)
  target_link_libraries(${target} PRIVATE navkiln_detour)
  target_compile_definitions(${target} PRIVATE NAVKILN_HAS_DETOUR)
endif()
