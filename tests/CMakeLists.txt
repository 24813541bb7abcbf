include(GoogleTest)
enable_language(C)

# Tests are built for a quick compile: the code under test is in the optimised libraries.
add_compile_options(-O0)

if(NAVKILN_SANITIZED)
  add_compile_options(-fno-sanitize=fuzzer-no-link)  # the tests' own coverage guides no fuzzer
  add_compile_definitions(NAVKILN_SANITIZED)
endif()

add_subdirectory(ports)
if(CMAKE_CROSSCOMPILING)
  return()
endif()

add_subdirectory(csharp)

find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
navkiln_precompile(navkiln_test_headers gmock/gmock.h gtest/gtest.h)
target_link_libraries(navkiln_test_headers PRIVATE GTest::gmock)
set_target_properties(navkiln_test_headers PROPERTIES POSITION_INDEPENDENT_CODE OFF)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(navkiln_test_support STATIC ${support_sources})
target_include_directories(navkiln_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(navkiln_test_support PUBLIC
  navkiln_bake navkiln_import navkiln_crowd navkiln_levels navkiln_judge
  shared::text shared::detour shared::pictures partition::ratio-split voxelizer::clipping
  GTest::gmock GTest::gtest_main rapidcheck library::json)
target_compile_definitions(navkiln_test_support PRIVATE
  NAVKILN_SOURCE_DIR="${PROJECT_SOURCE_DIR}" NAVKILN_BUILD_DIR="${PROJECT_BINARY_DIR}"
  NAVKILN_CMAKE="${CMAKE_COMMAND}")

# Each FOLDER/NAME_test.cpp is a program, FOLDER_NAME_test. A NAME_test.cmake beside it can add to
# that `target`.
function(navkiln_add_test source)
  string(REGEX REPLACE "\\.cpp$" "" stem ${source})
  string(REPLACE "/" "_" target ${stem})
  add_executable(${target} ${source})
  target_link_libraries(${target} PRIVATE navkiln_test_support)
  target_precompile_headers(${target} REUSE_FROM navkiln_test_headers)
  set_target_properties(${target} PROPERTIES
    POSITION_INDEPENDENT_CODE OFF RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  include(${CMAKE_CURRENT_SOURCE_DIR}/${stem}.cmake OPTIONAL)
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
endfunction()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
list(FILTER sources EXCLUDE REGEX "^ports/")
foreach(source IN LISTS sources)
  navkiln_add_test(${source})
endforeach()

# Each browser/NAME_test.js is the test Browser.NAME. `./dev test` installs what they need.
file(GLOB scripts CONFIGURE_DEPENDS browser/*_test.js)
foreach(script IN LISTS scripts)
  string(REGEX REPLACE ".*/(.*)_test\\.js$" "Browser.\\1" name ${script})
  add_test(NAME ${name} COMMAND node ${script})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT NAVKILN_PROGRAM=$<TARGET_FILE:navkiln_program> TIMEOUT 300)
endforeach()

# Each python/NAME_test.py is the test Python.NAME, which pytest runs on the package in the build tree.
if(NAVKILN_PYTHON_PROGRAM)
  file(GLOB scripts CONFIGURE_DEPENDS python/*_test.py)
  foreach(script IN LISTS scripts)
    string(REGEX REPLACE ".*/(.*)_test\\.py$" "Python.\\1" name ${script})
    add_test(NAME ${name} COMMAND ${NAVKILN_PYTHON_PROGRAM} -B -m pytest ${script})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT PYTHONPATH=$<TARGET_FILE_DIR:navkiln_python>)
  endforeach()
endif()
