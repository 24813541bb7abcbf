# The program. It holds the modules themselves, so that the library need not carry or show studies,
# reports and the tools for plugin authors.
find_package(CLI11 REQUIRED)

navkiln_add_module(lab/levels)
navkiln_add_module(lab/judge USES mesh levels LIBRARIES Boost::headers)
navkiln_add_module(lab/conformance USES bake crowd levels judge)
navkiln_add_module(lab/diff USES mesh config LIBRARIES Boost::headers)
navkiln_add_module(lab/starter USES config levels)
navkiln_embed(starter templates std::pair lab/starter/templates/*.cpp)
target_compile_definitions(navkiln_starter PRIVATE
  NAVKILN_PACKAGE_VERSION="${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}")
navkiln_add_module(lab/study USES import crowd levels judge
  LIBRARIES Boost::headers nlohmann_json::nlohmann_json PkgConfig::xxhash)
set_source_files_properties(lab/study/machine.cpp PROPERTIES COMPILE_DEFINITIONS
  "NAVKILN_COMPILER=\"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\"")
navkiln_add_module(lab/report USES study LIBRARIES nlohmann_json::nlohmann_json)
navkiln_embed(report page_parts std::pair lab/report/page/*)
# Setting up a study and writing its report take no time worth a slower build.
target_compile_options(navkiln_study PRIVATE -O1)
target_compile_options(navkiln_report PRIVATE -O1)

navkiln_add_module(apps/json)
target_link_libraries(navkiln_json PUBLIC nlohmann_json::nlohmann_json)
# The server is written on the public API, so it links worlds and crowds without their headers.
navkiln_add_module(apps/server USES json platform LIBRARIES Boost::headers $<LINK_ONLY:navkiln_crowd>)
navkiln_embed(server description EmbeddedFile apps/server/openapi.json)

# The commands are a library, since Python's package runs them too.
file(GLOB cli_sources CONFIGURE_DEPENDS apps/cli/*.cpp)
add_library(navkiln_commands STATIC ${cli_sources})
target_include_directories(navkiln_commands PUBLIC apps/cli)
target_link_libraries(navkiln_commands
  PUBLIC navkiln_report navkiln_conformance PRIVATE navkiln_server navkiln_starter navkiln_diff CLI11::CLI11)
add_executable(navkiln_program apps/cli/main/main.cpp)
target_link_libraries(navkiln_program PRIVATE navkiln_commands)
set_target_properties(navkiln_program PROPERTIES OUTPUT_NAME navkiln)

# CLI11 is slow to optimise, and runs once.
set_source_files_properties(apps/cli/arguments.cpp PROPERTIES COMPILE_OPTIONS -O0)

include(apps/viewer/viewer.cmake)

# The program with every plugin.
add_custom_target(navkiln_cli)
add_dependencies(navkiln_cli navkiln_program navkiln_plugins)

if(NAVKILN_PYTHON)
  include(bindings/python/python.cmake)
endif()
