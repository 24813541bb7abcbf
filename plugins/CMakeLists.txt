# Each folder STAGE/NAME/ is the library STAGE::NAME, and the plugin STAGE/NAME.so. The parts of
# shared/ are libraries only. None of them sees the framework.
#
# A folder's dependencies.cmake appends to `libraries` what it uses, such as smoother::funnel, or sets
# `missing` to a package's name. It sets `component` to keep the plugin out of the binary packages, and
# clears `stands_alone` if it needs a library that is more than headers, which keeps it out of static builds.
# Sources in worker/ become the program workers/NAME, which `Context::run_worker` starts.

add_custom_target(navkiln_plugins)

# The entry point under which a plugin is linked in. Its library forwards `navkiln_plugin` to it.
function(navkiln_entry_of folder result)
  string(MAKE_C_IDENTIFIER navkiln_plugin_${folder} entry)
  set(${result} ${entry} PARENT_SCOPE)
endfunction()

function(navkiln_add_plugin_folder folder)
  set(libraries navkiln::interfaces)
  set(missing "")
  set(component navkiln)
  set(stands_alone TRUE)
  include(${CMAKE_CURRENT_SOURCE_DIR}/${folder}/dependencies.cmake OPTIONAL)
  if(missing)
    message(STATUS "Leaving out the plugin ${folder}: ${missing} is not installed")
    return()
  endif()

  cmake_path(GET folder PARENT_PATH stage)
  cmake_path(GET folder FILENAME name)
  set(library navkiln-${stage}-${name})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(${library} STATIC ${sources})
  add_library(${stage}::${name} ALIAS ${library})
  target_include_directories(${library} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${library} PUBLIC ${libraries})
  navkiln_use_common_headers(${library})
  if(stands_alone)
    set_property(GLOBAL APPEND PROPERTY NAVKILN_STANDALONE_FOLDERS ${folder})
  endif()
  if(stage STREQUAL "shared")
    return()
  endif()

  navkiln_entry_of(${folder} entry)
  target_compile_definitions(${library} PRIVATE NAVKILN_PLUGIN_ENTRY=${entry})
  if(EMSCRIPTEN)
    return()
  endif()
  set(plugin plugin-${stage}-${name})
  configure_file(entry.cpp.in entries/${entry}.cpp @ONLY)
  add_library(${plugin} MODULE ${CMAKE_CURRENT_BINARY_DIR}/entries/${entry}.cpp $<TARGET_OBJECTS:${library}>)
  target_link_libraries(${plugin} PRIVATE ${library})
  target_link_options(${plugin} PRIVATE ${NAVKILN_NO_UNDEFINED})
  navkiln_limit_exports(${plugin} ${PROJECT_SOURCE_DIR}/plugins/exports.map)
  set_target_properties(${plugin} PROPERTIES
    PREFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${NAVKILN_PLUGIN_DIR}/${stage})
  add_dependencies(navkiln_plugins ${plugin})
  install(TARGETS ${plugin} DESTINATION ${CMAKE_INSTALL_LIBDIR}/navkiln/plugins/${stage} COMPONENT ${component})

  file(GLOB worker_sources CONFIGURE_DEPENDS ${folder}/worker/*.cpp)
  if(worker_sources)
    add_executable(${plugin}-worker ${worker_sources})
    target_link_libraries(${plugin}-worker PRIVATE ${library} ${worker_libraries})
    set_target_properties(${plugin}-worker PROPERTIES
      OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${NAVKILN_PLUGIN_DIR}/../workers)
    add_dependencies(${plugin} ${plugin}-worker)
    install(TARGETS ${plugin}-worker DESTINATION ${CMAKE_INSTALL_LIBDIR}/navkiln/workers COMPONENT ${component})
  endif()
endfunction()

file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*/*.cpp)
list(TRANSFORM folders REPLACE "/[^/]*$" "")
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  navkiln_add_plugin_folder(${folder})
endforeach()

# The loops over cells, faces, rings and letters gain from being unrolled and vectorised.
file(GLOB hot_loops voxelizer/conservative/*.cpp filters/ledges/*.cpp erosion/*/*.cpp
  regions/*/*.cpp walls/exact/*.cpp detail/delaunay/*.cpp contours/trace/*.cpp filters/solids/*.cpp
  reader/obj/*.cpp partition/ear-clipping/*.cpp merge/longest-edge/*.cpp)
set_source_files_properties(${hot_loops} PROPERTIES COMPILE_OPTIONS "${NAVKILN_HOT}")

# These call across their files for every floor or word, which costs a tenth unless it is inlined.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT WIN32)
  set_target_properties(navkiln-walls-exact plugin-walls-exact
    navkiln-reader-obj plugin-reader-obj PROPERTIES INTERPROCEDURAL_OPTIMIZATION_RELEASE ON)
endif()
