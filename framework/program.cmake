# The program. It holds the modules themselves, so that the library need not carry or show studies,
# reports and the tools for plugin authors.
find_package(CLI11 REQUIRED)

navkiln_add_module(levels)
navkiln_add_module(conformance USES bake world levels)
navkiln_add_module(starter USES config levels)
navkiln_embed(starter templates std::pair starter/templates/*.cpp)
target_compile_definitions(navkiln_starter PRIVATE
  NAVKILN_PACKAGE_VERSION="${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}")
navkiln_add_module(study USES import world levels
  LIBRARIES Boost::headers nlohmann_json::nlohmann_json PkgConfig::xxhash)
set_source_files_properties(study/machine.cpp PROPERTIES COMPILE_DEFINITIONS
  "NAVKILN_COMPILER=\"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\"")
navkiln_add_module(report USES study LIBRARIES nlohmann_json::nlohmann_json)
navkiln_embed(report page_parts std::pair report/page/*)
# Setting up a study and writing its report take no time worth a slower build.
target_compile_options(navkiln_study PRIVATE -O1)
target_compile_options(navkiln_report PRIVATE -O1)

# Front ends. They link the modules' code through this, and see none of their private headers.
add_library(navkiln_code INTERFACE)
foreach(module IN ITEMS report conformance starter)
  target_link_libraries(navkiln_code INTERFACE $<LINK_ONLY:navkiln_${module}>)
endforeach()
navkiln_add_module(json)
target_link_libraries(navkiln_json PUBLIC nlohmann_json::nlohmann_json)
navkiln_add_module(server USES json LIBRARIES Boost::headers navkiln_code)
navkiln_embed(server description EmbeddedFile server/openapi.json)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(navkiln_program ${cli_sources})
target_link_libraries(navkiln_program PRIVATE navkiln_server navkiln_code CLI11::CLI11)
set_target_properties(navkiln_program PROPERTIES OUTPUT_NAME navkiln)

# CLI11 is slow to optimise, and runs once.
set_source_files_properties(cli/arguments.cpp PROPERTIES COMPILE_OPTIONS -O0)

include(viewer/viewer.cmake)

# The program with every plugin.
add_custom_target(navkiln_cli)
add_dependencies(navkiln_cli navkiln_program navkiln_plugins)
