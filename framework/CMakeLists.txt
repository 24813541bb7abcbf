if(NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
endif()
find_package(TBB QUIET)

add_library(navkiln_api INTERFACE)
target_include_directories(navkiln_api INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(navkiln_api INTERFACE navkiln::interfaces)

# A module is a folder with any FOLDERS in it, and the target navkiln_NAME. It sees the public API,
# and the headers of the modules that it USES. Those are added first, so includes point one way.
function(navkiln_add_module folder)
  cmake_parse_arguments(arg "" "" "FOLDERS;USES;LIBRARIES" ${ARGN})
  cmake_path(GET folder FILENAME name)
  list(TRANSFORM arg_FOLDERS PREPEND ${folder}/)
  set(folders ${folder} ${arg_FOLDERS})
  list(TRANSFORM folders APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  list(TRANSFORM arg_USES PREPEND navkiln_)
  foreach(used IN LISTS arg_USES)
    if(NOT TARGET ${used})
      message(FATAL_ERROR "${folder} may not use ${used}, which does not lie under it")
    endif()
  endforeach()
  add_library(navkiln_${name} STATIC ${sources})
  target_include_directories(navkiln_${name} PUBLIC ${folders})
  target_link_libraries(navkiln_${name} PUBLIC navkiln_api library::fmt ${arg_USES} PRIVATE ${arg_LIBRARIES})
  target_compile_definitions(navkiln_${name} PRIVATE NAVKILN_BUILDING NAVKILN_BUILDING_DLL)
  navkiln_use_common_headers(navkiln_${name})
endfunction()

# Compiles files into a module as text, so that they are there wherever it is installed. NAME.inc
# gets a line `TYPE{"STEM", "CONTENT"},` for each.
function(navkiln_embed module name type pattern)
  file(GLOB files CONFIGURE_DEPENDS ${pattern})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(entries "")
  foreach(file IN LISTS files)
    cmake_path(GET file STEM stem)
    file(READ ${file} text)
    string(REPLACE "\n" "\n)embedded\" R\"embedded(" text "${text}")  # MSVC takes no long literal
    string(APPEND entries "${type}{\"${stem}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${name}/${name}.inc CONTENT "@entries@" @ONLY)
  target_include_directories(navkiln_${module} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name})
endfunction()

if(WIN32)
  navkiln_add_module(platform FOLDERS windows LIBRARIES library::boost Threads::Threads)
elseif(EMSCRIPTEN)
  navkiln_add_module(platform FOLDERS posix sealed LIBRARIES library::boost)
else()
  navkiln_add_module(platform FOLDERS posix linux LIBRARIES library::boost Threads::Threads ${CMAKE_DL_LIBS})
endif()
if(TBB_FOUND)
  target_sources(navkiln_platform PRIVATE platform/executors/one_tbb.cpp)
  target_link_libraries(navkiln_platform PRIVATE TBB::tbb)
else()
  target_sources(navkiln_platform PRIVATE platform/executors/threads.cpp)
endif()
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR
  BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR} OUTPUT_VARIABLE bin_to_lib)
target_compile_definitions(navkiln_platform PRIVATE BOOST_DLL_USE_STD_FS NAVKILN_BIN_TO_LIB="${bin_to_lib}"
  NAVKILN_SANITIZER=$<NOT:$<BOOL:${NAVKILN_NO_UNDEFINED}>>)
navkiln_add_module(core/host USES platform)
target_compile_definitions(navkiln_host PRIVATE NAVKILN_VERSION="${PROJECT_VERSION}")
navkiln_add_module(core/config USES host LIBRARIES library::toml)
navkiln_embed(config presets Preset ${PROJECT_SOURCE_DIR}/configs/*.toml)
navkiln_embed(config default_plugins std::pair ${PROJECT_SOURCE_DIR}/plugins/defaults.toml)
navkiln_add_module(core/mesh USES config LIBRARIES library::xxhash library::flatbuffers)
include(core/mesh/schema.cmake)
navkiln_add_schema(mesh ${mesh_schema})
navkiln_add_module(world/edit USES mesh config)
target_compile_options(navkiln_edit PRIVATE ${NAVKILN_HOT})  # many short loops, worth inlining
navkiln_add_module(world FOLDERS stream USES edit mesh config
  LIBRARIES library::xxhash library::json)
navkiln_add_module(bake FOLDERS mending USES edit mesh config
  LIBRARIES library::boost library::xxhash library::flatbuffers)
navkiln_add_schema(bake bake/bake_record.fbs)
set_source_files_properties(bake/open_field_builder.cpp bake/floor_links.cpp bake/tiling.cpp bake/welded_mesh.cpp
  PROPERTIES COMPILE_OPTIONS "${NAVKILN_HOT}")  # loops over cells and triangles
# An edit of geometry calls `EditableLevel::open`, and knows nothing else of baking.
target_link_libraries(navkiln_world INTERFACE $<LINK_ONLY:navkiln_bake>)
navkiln_add_module(import USES bake)
navkiln_add_module(crowd USES world LIBRARIES library::xxhash)
navkiln_add_module(bindings/c USES config)

set(modules navkiln_c navkiln_platform navkiln_host navkiln_config navkiln_mesh navkiln_bake navkiln_import navkiln_edit navkiln_world
  navkiln_crowd)
list(TRANSFORM modules REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
include(package/static.cmake)
if(EMSCRIPTEN)
  include(bindings/js/js.cmake)
  return()
endif()

# The library, of which only the public API is visible. It needs the plugins when it runs.
add_library(navkiln SHARED ${objects})
add_library(navkiln::navkiln ALIAS navkiln)
add_dependencies(navkiln navkiln_plugins)
target_link_libraries(navkiln PUBLIC navkiln_api PRIVATE ${modules})
target_link_options(navkiln PRIVATE ${NAVKILN_NO_UNDEFINED})
navkiln_limit_exports(navkiln ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
# The import library of a DLL keeps apart from that of the program, which has the same name.
set_target_properties(navkiln PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
# A minor release may add fields to the C++ structs, so it gets a new file name.
# A wheel cannot hold the links between such names.
if(NOT NAVKILN_WHEEL)
  set_target_properties(navkiln PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
endif()

if(NAVKILN_PROGRAM)
  include(program.cmake)
endif()
