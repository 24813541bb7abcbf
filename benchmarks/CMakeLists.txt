add_executable(game_on_runtime EXCLUDE_FROM_ALL runtime/game.cpp)
add_executable(game_on_library EXCLUDE_FROM_ALL runtime/game.cpp)
target_link_libraries(game_on_runtime PRIVATE navkiln::runtime)
target_link_libraries(game_on_library PRIVATE navkiln::navkiln)

find_library(TILE_CACHE_LIBRARY DetourTileCache)
find_library(DETOUR_CROWD_LIBRARY DetourCrowd)
if(NOT (TARGET generator::recast AND TILE_CACHE_LIBRARY AND DETOUR_CROWD_LIBRARY AND TARGET navkiln_detour))
  message(STATUS "Leaving out the benchmarks: librecast-dev is not installed")
  return()
endif()

# Recast and Detour behind navkiln's types. Tests compare with them too.
file(GLOB peer_sources CONFIGURE_DEPENDS peers/*.cpp)
add_library(navkiln_peers STATIC ${peer_sources})
target_include_directories(navkiln_peers PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(navkiln_peers PUBLIC navkiln_detour generator::recast
  PRIVATE navkiln_bake ${TILE_CACHE_LIBRARY} ${DETOUR_CROWD_LIBRARY})

file(GLOB bench_sources CONFIGURE_DEPENDS *.cpp)
add_executable(navkiln_bench ${bench_sources})
target_compile_definitions(navkiln_bench PRIVATE NAVKILN_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  NAVKILN_BUILD_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(navkiln_bench PRIVATE navkiln_peers navkiln_bake navkiln_import navkiln_crowd navkiln_levels
  navkiln_judge library::cli11)
add_dependencies(navkiln_bench navkiln_plugins)
set_source_files_properties(python_overhead.cpp PROPERTIES COMPILE_DEFINITIONS NAVKILN_PYTHON_PROGRAM="${NAVKILN_PYTHON_PROGRAM}")
