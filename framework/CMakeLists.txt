find_package(Boost 1.74 REQUIRED)
find_package(TBB REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(FlatBuffers REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

add_library(navkiln_api INTERFACE)
target_include_directories(navkiln_api INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(navkiln_api INTERFACE navkiln::interfaces)

# A module is a folder. It sees the private headers of those that it USES, and of no other, which
# keeps includes pointing one way. All see the public API, and internal/, which adds to it what only
# the program needs.
function(navkiln_add_module name)
  cmake_parse_arguments(arg "" "" "USES;LIBRARIES" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  list(TRANSFORM arg_USES PREPEND navkiln_)
  add_library(navkiln_${name} STATIC ${sources})
  target_include_directories(navkiln_${name} PUBLIC ${name} internal)
  target_link_libraries(navkiln_${name} PUBLIC navkiln_api fmt::fmt ${arg_USES} PRIVATE ${arg_LIBRARIES})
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
    string(APPEND entries "${type}{\"${stem}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${name}/${name}.inc CONTENT "@entries@" @ONLY)
  target_include_directories(navkiln_${module} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name})
endfunction()

navkiln_add_module(host LIBRARIES Boost::headers ${CMAKE_DL_LIBS})
target_compile_definitions(navkiln_host PRIVATE BOOST_DLL_USE_STD_FS)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR
  BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR} OUTPUT_VARIABLE bin_to_lib)
set_source_files_properties(host/plugin_library.cpp PROPERTIES COMPILE_DEFINITIONS NAVKILN_BIN_TO_LIB="${bin_to_lib}")
set_source_files_properties(host/version.cpp PROPERTIES COMPILE_DEFINITIONS NAVKILN_VERSION="${PROJECT_VERSION}")
navkiln_add_module(config USES host LIBRARIES tomlplusplus::tomlplusplus)
navkiln_embed(config presets Preset ${PROJECT_SOURCE_DIR}/configs/*.toml)
navkiln_add_module(mesh USES host LIBRARIES PkgConfig::xxhash flatbuffers::flatbuffers)
include(mesh/schema.cmake)
navkiln_add_module(edit USES mesh config)
target_compile_options(navkiln_edit PRIVATE $<$<CONFIG:Release>:-O3>)  # many short loops, worth inlining
navkiln_add_module(bake USES edit mesh config LIBRARIES TBB::tbb Boost::headers)
set_source_files_properties(bake/open_field_builder.cpp bake/floor_links.cpp
  PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)  # loops over cells
navkiln_add_module(import USES bake)
navkiln_add_module(world USES edit mesh config
  LIBRARIES TBB::tbb PkgConfig::xxhash nlohmann_json::nlohmann_json)
navkiln_add_module(c_api)

# The library, of which only the public API is visible. It needs the plugins when it runs.
set(modules navkiln_c_api navkiln_host navkiln_config navkiln_mesh navkiln_bake navkiln_import navkiln_edit navkiln_world)
list(TRANSFORM modules REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
add_library(navkiln SHARED ${objects})
add_library(navkiln::navkiln ALIAS navkiln)
add_dependencies(navkiln navkiln_plugins)
target_link_libraries(navkiln PUBLIC navkiln_api PRIVATE ${modules})
target_link_options(navkiln PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  target_link_options(navkiln PRIVATE LINKER:--no-undefined)
endif()
# A minor release may add fields to the C++ structs, so it gets a new file name.
set_target_properties(navkiln PROPERTIES
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

if(NAVKILN_PROGRAM)
  include(program.cmake)
endif()
include(package/package.cmake)
