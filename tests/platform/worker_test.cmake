add_dependencies(${target} navkiln_plugins)
if(TARGET plugin-reader-assimp)
  target_compile_definitions(${target} PRIVATE NAVKILN_HAS_ASSIMP)
endif()
