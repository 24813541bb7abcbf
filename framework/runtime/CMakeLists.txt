# The runtime: the modules that a game runs, compiled again for size, with the plugins that they use by
# default. An archive's member is linked only if it is called, so a game pays for what it uses.
set(NAVKILN_RUNTIME_PLUGINS planner/astar smoother/shortcut steering/corridor avoidance/orca
  partition/ear-clipping merge/longest-edge CACHE STRING "The plugins that are linked into the runtime")

set(framework ${PROJECT_SOURCE_DIR}/framework)
set(plugins ${PROJECT_SOURCE_DIR}/plugins)
if(NOT NAVKILN_RUNTIME)
  set(on_demand EXCLUDE_FROM_ALL)
endif()

navkiln_write_registry(linked_plugins.cpp ${NAVKILN_RUNTIME_PLUGINS})
add_library(navkiln_runtime STATIC ${on_demand} no_baking.cpp ${CMAKE_CURRENT_BINARY_DIR}/linked_plugins.cpp
  ${PROJECT_SOURCE_DIR}/libraries/fmt.cpp)
add_library(navkiln::runtime ALIAS navkiln_runtime)
target_link_libraries(navkiln_runtime PUBLIC navkiln_api PRIVATE ${CMAKE_THREAD_LIBS_INIT})
target_compile_definitions(navkiln_runtime PRIVATE NAVKILN_BUILDING NAVKILN_VERSION="${PROJECT_VERSION}"
  $<TARGET_PROPERTY:library::xxhash,INTERFACE_COMPILE_DEFINITIONS>)
set_source_files_properties(${framework}/core/config/toml_reading.cpp PROPERTIES 
  COMPILE_DEFINITIONS "TOML_ENABLE_FORMATTERS=0;$<$<CXX_COMPILER_ID:GNU>:TOML_FLOAT_CHARCONV=1>")
add_dependencies(navkiln_runtime navkiln_mesh_schemas)

file(GLOB sources CONFIGURE_DEPENDS ${framework}/platform/*.cpp ${framework}/platform/sealed/*.cpp)
set(system $<IF:$<BOOL:${WIN32}>,windows,posix>)
list(APPEND sources ${framework}/platform/executors/calling_thread.cpp
  ${framework}/platform/${system}/descriptor.cpp ${framework}/platform/${system}/file_calls.cpp)
foreach(module IN ITEMS host config mesh edit world crowd c)
  get_target_property(own navkiln_${module} SOURCES)
  list(APPEND sources ${own})
  target_include_directories(navkiln_runtime PRIVATE $<TARGET_PROPERTY:navkiln_${module},INCLUDE_DIRECTORIES>)
  target_include_directories(navkiln_runtime SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/framework/schema
    $<TARGET_PROPERTY:library::boost,INTERFACE_INCLUDE_DIRECTORIES>)
endforeach()
list(FILTER sources EXCLUDE REGEX "/(locks|program|wildcards|no_linked_plugins|export_mesh|gaps|file_formats|c/baking)\\.cpp$")

# A plugin's folder, and those of the plugins that it builds on.
function(navkiln_add_runtime_folder folder)
  file(GLOB own CONFIGURE_DEPENDS ${plugins}/${folder}/*.cpp)
  get_property(standalone GLOBAL PROPERTY NAVKILN_STANDALONE_FOLDERS)
  if(NOT folder IN_LIST standalone)
    message(FATAL_ERROR "NAVKILN_RUNTIME_PLUGINS: ${folder} is no plugin, or needs a library of its own")
  endif()
  navkiln_entry_of(${folder} entry)
  set_source_files_properties(${own} PROPERTIES COMPILE_DEFINITIONS NAVKILN_PLUGIN_ENTRY=${entry})
  list(APPEND sources ${own})
  string(REPLACE "/" "::" library ${folder})
  get_target_property(used ${library} INTERFACE_LINK_LIBRARIES)
  list(FILTER used INCLUDE REGEX "^[a-z]+::")
  list(FILTER used EXCLUDE REGEX "^(navkiln|library)::")
  list(TRANSFORM used REPLACE "::" "/")
  foreach(other IN LISTS used)
    navkiln_add_runtime_folder(${other})
  endforeach()
  set(sources ${sources} PARENT_SCOPE)
endfunction()

foreach(folder IN LISTS NAVKILN_RUNTIME_PLUGINS)
  navkiln_add_runtime_folder(${folder})
endforeach()
list(REMOVE_DUPLICATES sources)
target_sources(navkiln_runtime PRIVATE ${sources})
target_include_directories(navkiln_runtime PRIVATE ${plugins})

# The inner loops of a search are compiled for speed, and so is what only edits and crowds link.
navkiln_precompile(navkiln_runtime_headers)
target_compile_options(navkiln_runtime_headers PRIVATE ${NAVKILN_SMALL})
target_compile_options(navkiln_runtime PRIVATE ${NAVKILN_SMALL})
target_precompile_headers(navkiln_runtime REUSE_FROM navkiln_runtime_headers)
set(for_speed "/crowd/" "/avoidance/" "/astar/(pass|search|heuristic)" "/funnel/funnel"
  "/edit/(cell|change|cut|footprint|island|patch|piece|portal|seal|seam|sector)")
list(JOIN for_speed "|" for_speed)
list(FILTER sources INCLUDE REGEX "${for_speed}")
if(NOT MSVC)
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2> SKIP_PRECOMPILE_HEADERS ON)
endif()

add_library(navkiln_allocator STATIC ${on_demand} allocator.cpp)
add_library(navkiln::allocator ALIAS navkiln_allocator)
target_link_libraries(navkiln_allocator PUBLIC navkiln_api)

set_target_properties(navkiln_runtime navkiln_allocator PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
set_target_properties(navkiln_runtime PROPERTIES EXPORT_NAME runtime)
set_target_properties(navkiln_allocator PROPERTIES EXPORT_NAME allocator)
