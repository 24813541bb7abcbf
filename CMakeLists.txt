cmake_minimum_required(VERSION 3.25)
project(navkiln VERSION 1.1.0 DESCRIPTION "Navigation meshes from swappable stages" LANGUAGES CXX)

option(NAVKILN_PROGRAM "Build the program, with its server and viewer" ${PROJECT_IS_TOP_LEVEL})
option(NAVKILN_PYTHON "Build the Python package, if the program is built" ON)
option(NAVKILN_RUNTIME "Build and install the runtime; else only a project that links it builds it" ${PROJECT_IS_TOP_LEVEL})
option(NAVKILN_STATIC "The same for the static and the standalone library" OFF)
option(NAVKILN_TESTS "Build the tests" OFF)
option(NAVKILN_BENCHMARKS "Build the benchmarks" OFF)
option(NAVKILN_WERROR "Treat compiler warnings as errors" OFF)
option(NAVKILN_WHEEL "Lay out what is installed as a wheel; pyproject.toml sets it" OFF)

if((NAVKILN_TESTS OR NAVKILN_BENCHMARKS) AND NOT NAVKILN_PROGRAM AND NOT CMAKE_CROSSCOMPILING)
  message(FATAL_ERROR "The tests and benchmarks run the program, so set NAVKILN_PROGRAM to ON")
endif()

# With no build type a bake would be many times slower. Another project's choice is left alone.
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  else()
    add_compile_options($<IF:$<BOOL:${MSVC}>,/O2,-O2> -DNDEBUG)
  endif()
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# The build tree has the shape of an installed one, so plugins are found the same way in both.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(NAVKILN_PLUGIN_DIR ${PROJECT_BINARY_DIR}/lib/navkiln/plugins)

include(framework/package/compilers.cmake)
if(MINGW)
  enable_language(RC)  # for the program's manifest
endif()

include(GNUInstallDirs)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME navkiln)

find_package(PkgConfig QUIET)

add_subdirectory(libraries)
add_subdirectory(interfaces)
add_subdirectory(plugins)
add_subdirectory(framework)
add_subdirectory(framework/runtime)
include(framework/package/package.cmake)

if(NAVKILN_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
if(NAVKILN_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
