# What `cmake --install` copies, with the CMake and pkg-config files. The installed tree can be moved,
# and the build tree is a CMake package too.
include(CMakePackageConfigHelpers)
include(${CMAKE_CURRENT_LIST_DIR}/navkiln-add-plugin.cmake)  # for a project that holds this one

set_target_properties(navkiln_interfaces PROPERTIES EXPORT_NAME interfaces)
set_target_properties(navkiln_api PROPERTIES EXPORT_NAME api)

if(NAVKILN_PROGRAM AND NOT NAVKILN_WHEEL)
  install(TARGETS navkiln_program)
endif()
install(TARGETS navkiln navkiln_api navkiln_interfaces EXPORT navkiln
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY framework/include/navkiln interfaces/navkiln TYPE INCLUDE)
install(DIRECTORY configs DESTINATION ${CMAKE_INSTALL_DATADIR}/navkiln)
install(FILES framework/core/mesh/navkiln.fbs DESTINATION ${CMAKE_INSTALL_DATADIR}/navkiln)
include(${CMAKE_CURRENT_LIST_DIR}/manual.cmake)
install(FILES README.md CHANGELOG.md
  CITATION.cff LICENSE TYPE DOC)

set(built ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/cmake/navkiln)
set(installed ${CMAKE_INSTALL_LIBDIR}/cmake/navkiln)
foreach(file IN ITEMS navkiln-config.cmake navkiln-add-plugin.cmake)
  configure_file(${CMAKE_CURRENT_LIST_DIR}/${file} ${built}/${file} COPYONLY)
  install(FILES ${CMAKE_CURRENT_LIST_DIR}/${file} DESTINATION ${installed})
endforeach()
write_basic_package_version_file(${built}/navkiln-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${built}/navkiln-config-version.cmake DESTINATION ${installed})
export(EXPORT navkiln NAMESPACE navkiln:: FILE ${built}/navkiln-targets.cmake)
install(EXPORT navkiln NAMESPACE navkiln:: FILE navkiln-targets.cmake DESTINATION ${installed})

cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR
  BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR} OUTPUT_VARIABLE lib_to_include)
configure_file(${CMAKE_CURRENT_LIST_DIR}/navkiln.pc.in navkiln.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/navkiln.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  include(${CMAKE_CURRENT_LIST_DIR}/archives.cmake)
endif()
