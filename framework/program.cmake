# The program. It holds the modules themselves, so that the library need not carry or show studies,
# reports and the tools for plugin authors.
if(NOT TARGET library::cli11)
  message(FATAL_ERROR "The program needs CLI11: install what Debian calls libcli11-dev, or set NAVKILN_PROGRAM to OFF")
endif()

navkiln_add_module(lab/levels)
navkiln_add_module(lab/judge USES mesh levels LIBRARIES library::boost)
navkiln_add_module(lab/conformance USES bake crowd levels judge)
navkiln_add_module(lab/diff USES mesh config LIBRARIES library::boost)
navkiln_add_module(lab/starter USES config levels)
navkiln_embed(starter templates std::pair lab/starter/templates/*.cpp)
target_compile_definitions(navkiln_starter PRIVATE
  NAVKILN_PACKAGE_VERSION="${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}")
navkiln_add_module(lab/study USES import crowd levels judge
  LIBRARIES library::boost library::json library::xxhash)
set_source_files_properties(lab/study/machine.cpp PROPERTIES COMPILE_DEFINITIONS
  "NAVKILN_COMPILER=\"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\"")
navkiln_add_module(lab/report USES study LIBRARIES library::json)
navkiln_embed(report page_parts std::pair lab/report/page/*)
# Setting up a study and writing its report take no time worth a slower build.
target_compile_options(navkiln_study PRIVATE ${NAVKILN_COLD})
target_compile_options(navkiln_report PRIVATE ${NAVKILN_COLD})

navkiln_add_module(apps/json)
target_link_libraries(navkiln_json PUBLIC library::json)
# The server is written on the public API, so it links worlds and crowds without their headers.
navkiln_add_module(apps/server USES json platform LIBRARIES library::boost $<LINK_ONLY:navkiln_crowd>)
navkiln_embed(server description EmbeddedFile apps/server/openapi.json)

# The commands are a library, since Python's package runs them too.
file(GLOB cli_sources CONFIGURE_DEPENDS apps/cli/*.cpp)
add_library(navkiln_commands STATIC ${cli_sources})
target_include_directories(navkiln_commands PUBLIC apps/cli)
target_link_libraries(navkiln_commands
  PUBLIC navkiln_report navkiln_conformance PRIVATE navkiln_server navkiln_starter navkiln_diff library::cli11)
navkiln_use_common_headers(navkiln_commands)
add_executable(navkiln_program apps/cli/main/main.cpp)
target_link_libraries(navkiln_program PRIVATE navkiln_commands)
set_target_properties(navkiln_program PROPERTIES OUTPUT_NAME navkiln)
if(WIN32)
  target_sources(navkiln_program PRIVATE platform/windows/navkiln.$<IF:$<BOOL:${MSVC}>,manifest,rc>)
  target_link_libraries(navkiln_server PRIVATE ws2_32 mswsock)
  # The listener waits until a socket has something to accept, which a completion port cannot tell.
  target_compile_definitions(navkiln_server PRIVATE BOOST_ASIO_DISABLE_IOCP)
endif()

# CLI11 is slow to optimise, and runs once.
set_source_files_properties(apps/cli/arguments.cpp PROPERTIES COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-O0>
  SKIP_PRECOMPILE_HEADERS ON)

include(apps/viewer/viewer.cmake)

# The program with every plugin.
add_custom_target(navkiln_cli)
add_dependencies(navkiln_cli navkiln_program navkiln_plugins)

if(NAVKILN_PYTHON)
  include(bindings/python/python.cmake)
endif()
