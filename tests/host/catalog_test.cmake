# Libraries for the host to accept or refuse, as tests/fixtures/NAME.so.
function(navkiln_add_fixture name)
  add_library(fixture-${name} MODULE host/fixture_plugin.cpp)
  target_link_libraries(fixture-${name} PRIVATE navkiln::interfaces)
  target_compile_definitions(fixture-${name} PRIVATE ${ARGN})
  set_target_properties(fixture-${name} PROPERTIES
    PREFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/fixtures)
  add_dependencies(${target} fixture-${name})
endfunction()

navkiln_add_fixture(fixture)
navkiln_add_fixture(no-entry NO_ENTRY)
navkiln_add_fixture(future REVISION=99)
add_dependencies(${target} plugin-planner-astar)
