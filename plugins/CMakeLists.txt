# Every folder <stage>/<name>/ builds <stage>/<name>.so from its sources. One that needs a library
# has a dependencies.cmake, which appends targets to `libraries`, or sets `missing` to a package name.
# It sets `component` to keep the plugin out of the binary packages.

find_package(Boost 1.74 REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB kit_sources CONFIGURE_DEPENDS common/*.cpp)
add_library(navkiln_kit STATIC ${kit_sources})
target_include_directories(navkiln_kit PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(navkiln_kit PUBLIC navkiln::interfaces PRIVATE Boost::headers nlohmann_json::nlohmann_json)

add_custom_target(navkiln_plugins)

function(navkiln_add_builtin_plugin folder)
  set(libraries navkiln_kit)
  set(missing "")
  set(component navkiln)
  include(${CMAKE_CURRENT_SOURCE_DIR}/${folder}/dependencies.cmake OPTIONAL)
  if(missing)
    message(STATUS "Leaving out the plugin ${folder}: ${missing} is not installed")
    return()
  endif()

  cmake_path(GET folder PARENT_PATH stage)
  cmake_path(GET folder FILENAME name)
  set(target plugin-${stage}-${name})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(${target} MODULE ${sources})
  target_link_libraries(${target} PRIVATE ${libraries})
  target_link_options(${target} PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  set_target_properties(${target} PROPERTIES
    PREFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${NAVKILN_PLUGIN_DIR}/${stage})
  add_dependencies(navkiln_plugins ${target})
  install(TARGETS ${target} DESTINATION ${CMAKE_INSTALL_LIBDIR}/navkiln/plugins/${stage} COMPONENT ${component})
endfunction()

file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*/*.cpp)
list(TRANSFORM folders REPLACE "/[^/]*$" "")
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  navkiln_add_builtin_plugin(${folder})
endforeach()

# The loops over cells gain from being unrolled and vectorised.
file(GLOB cell_loops voxelizer/conservative/*.cpp filters/ledges/*.cpp erosion/euclidean/*.cpp
  regions/*/*.cpp detail/delaunay/*.cpp common/border_distance.cpp common/region_*.cpp
  common/cell_borders.cpp)
set_source_files_properties(${cell_loops} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
