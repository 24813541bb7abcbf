# The Python package. In a build tree it lies in python/, and the program gets a loader for stages in
# Python. In a wheel, the rest of an installation lies inside the package, and Python is the program.
set(python_source ${CMAKE_CURRENT_LIST_DIR})
set(python_folder ${PROJECT_BINARY_DIR}/python)

if(NAVKILN_WHEEL)
  find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
  find_package(pybind11 2.12 CONFIG REQUIRED)
  set(module_to_bin ${CMAKE_INSTALL_BINDIR})
else()
  find_package(Python 3.10 QUIET COMPONENTS Interpreter Development.Module Development.Embed)
  if(Python_FOUND)
    find_package(pybind11 2.10 CONFIG QUIET)
  endif()
  if(NOT pybind11_FOUND)
    message(STATUS "Leaving out the Python package: python3-dev or pybind11-dev is not installed")
    return()
  endif()
  set(module_to_bin ../bin)
endif()

file(GLOB python_sources CONFIGURE_DEPENDS ${python_source}/native/*.cpp)
Python_add_library(navkiln_python MODULE WITH_SOABI ${python_sources})
target_link_libraries(navkiln_python PRIVATE navkiln_commands pybind11::headers)
navkiln_limit_exports(navkiln_python ${python_source}/native/exports.map)
target_compile_options(navkiln_python PRIVATE ${NAVKILN_COLD})  # the work is done in the modules
navkiln_use_common_headers(navkiln_python)
set_source_files_properties(${python_source}/native/module.cpp PROPERTIES
  COMPILE_DEFINITIONS NAVKILN_MODULE_TO_BIN="${module_to_bin}")
set_target_properties(navkiln_python PROPERTIES OUTPUT_NAME _navkiln LIBRARY_OUTPUT_DIRECTORY ${python_folder})
add_dependencies(navkiln_python navkiln_plugins)

if(NAVKILN_WHEEL)
  install(TARGETS navkiln_python DESTINATION .)
  install(FILES ${python_source}/_navkiln.pyi DESTINATION _navkiln-stubs RENAME __init__.pyi)
  return()
endif()

set(NAVKILN_PYTHON_PROGRAM ${Python_EXECUTABLE} PARENT_SCOPE)  # for the tests and benchmarks

file(GLOB_RECURSE python_files CONFIGURE_DEPENDS RELATIVE ${python_source}
  ${python_source}/navkiln/*.py ${python_source}/*.pyi ${python_source}/py.typed)
foreach(file IN LISTS python_files)
  configure_file(${python_source}/${file} ${python_folder}/${file} COPYONLY)
endforeach()

add_library(navkiln_python_loader MODULE ${python_source}/loader/loader.cpp)
target_include_directories(navkiln_python_loader PRIVATE core/host)
target_link_libraries(navkiln_python_loader PRIVATE navkiln::interfaces Python::Python)
target_compile_definitions(navkiln_python_loader PRIVATE
  NAVKILN_PYTHON_PROGRAM="${Python_EXECUTABLE}" NAVKILN_LOADER_TO_PACKAGE="../../../python")
set_target_properties(navkiln_python_loader PROPERTIES
  PREFIX "" OUTPUT_NAME python LIBRARY_OUTPUT_DIRECTORY ${NAVKILN_PLUGIN_DIR}/../loaders)
add_dependencies(navkiln_python navkiln_python_loader)
add_dependencies(navkiln_cli navkiln_python)
