cmake_minimum_required(VERSION 3.25)
project(navkiln VERSION 1.1.0 DESCRIPTION "Navigation meshes from swappable stages" LANGUAGES CXX)

option(NAVKILN_PROGRAM "Build the program, with its server and viewer" ${PROJECT_IS_TOP_LEVEL})
option(NAVKILN_PYTHON "Build the Python package, if the program is built" ON)
option(NAVKILN_TESTS "Build the tests" OFF)
option(NAVKILN_BENCHMARKS "Build the benchmarks" OFF)
option(NAVKILN_WERROR "Treat compiler warnings as errors" OFF)
option(NAVKILN_WHEEL "Lay out what is installed as a wheel; pyproject.toml sets it" OFF)

if((NAVKILN_TESTS OR NAVKILN_BENCHMARKS) AND NOT NAVKILN_PROGRAM)
  message(FATAL_ERROR "The tests and benchmarks run the program, so set NAVKILN_PROGRAM to ON")
endif()

# With no build type a bake would be many times slower. Another project's choice is left alone.
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  else()
    add_compile_options(-O2 -DNDEBUG)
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

# Fused multiply-adds would make a mesh depend on the instruction set.
add_compile_options(-ffp-contract=off -fno-math-errno)
if(PROJECT_IS_TOP_LEVEL)
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
else()
  # Another project cannot act on our warnings, and at -O3 GCC 12 gives false ones in its own library.
  add_compile_options(-w)
endif()
# Clang sees a deprecated call inside GCC 12's own std::stable_sort. GCC still reports ours.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
if(NAVKILN_WERROR)
  add_compile_options(-Werror)
endif()

# A call into a library that is not linked is an error of the build. Sanitizers make such calls.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  set(NAVKILN_NO_UNDEFINED LINKER:--no-undefined)
endif()

include(GNUInstallDirs)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME navkiln)

find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)

add_subdirectory(interfaces)
add_subdirectory(plugins)
add_subdirectory(framework)
include(framework/package/package.cmake)

if(NAVKILN_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
if(NAVKILN_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
