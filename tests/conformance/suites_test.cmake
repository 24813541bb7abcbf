# The templates of `navkiln plugins new`, as tests/starters/STAGE/my-plugin.so.
file(GLOB templates CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/framework/lab/starter/templates/*.cpp)
foreach(template IN LISTS templates)
  cmake_path(GET template STEM stage)
  add_library(starter-${stage} MODULE ${template})
  target_link_libraries(starter-${stage} PRIVATE navkiln::interfaces)
  set_target_properties(starter-${stage} PROPERTIES
    PREFIX "" OUTPUT_NAME my-plugin LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/starters/${stage})
  add_dependencies(${target} starter-${stage})
endforeach()

target_sources(${target} PRIVATE conformance/odd_plugins.cpp)
target_link_libraries(${target} PRIVATE navkiln_conformance navkiln_starter)
add_dependencies(${target} navkiln_plugins)
