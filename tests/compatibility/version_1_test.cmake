# The pinned clients, on the shared library, and the pinned plugins, as tests/v1/STAGE/v1.so.
foreach(language IN ITEMS c cpp)
  add_executable(v1_client_${language} compatibility/v1/client.${language})
  target_link_libraries(v1_client_${language} PRIVATE navkiln::navkiln m)
  set_target_properties(v1_client_${language} PROPERTIES
    C_STANDARD 99 RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_dependencies(${target} v1_client_${language})
endforeach()

file(GLOB pinned_plugins CONFIGURE_DEPENDS compatibility/v1/plugins/*.cpp)
foreach(plugin IN LISTS pinned_plugins)
  cmake_path(GET plugin STEM stage)
  navkiln_add_plugin(v1-${stage} ${plugin})
  set_target_properties(plugin-v1-${stage} PROPERTIES
    OUTPUT_NAME v1 LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/v1/${stage})
  add_dependencies(${target} plugin-v1-${stage})
endforeach()
add_dependencies(${target} navkiln_cli)
