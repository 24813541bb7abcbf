# Installs docs/. A page's links into the source tree lead to where those files are installed, and
# become plain text where they are not.
set(manual ${CMAKE_INSTALL_FULL_DOCDIR}/docs)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${manual} OUTPUT_VARIABLE headers)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_DATADIR BASE_DIRECTORY ${manual} OUTPUT_VARIABLE data)

file(GLOB pages CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} docs/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
foreach(page IN LISTS pages)
  file(READ ${page} text)
  string(REGEX REPLACE "\\]\\(\\.\\./(interfaces|framework/include)/" "](${headers}/" text "${text}")
  string(REGEX REPLACE "\\]\\(\\.\\./configs/" "](${data}/navkiln/configs/" text "${text}")
  string(REPLACE "](../framework/core/mesh/navkiln.fbs" "](${data}/navkiln/navkiln.fbs" text "${text}")
  string(REGEX REPLACE "\\[([^]\n]*)\\]\\(\\.\\./(plugins|framework|tests|benchmarks)[^)]*\\)" "\\1" text "${text}")
  file(CONFIGURE OUTPUT ${page} CONTENT "@text@" @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${page} DESTINATION ${CMAKE_INSTALL_DOCDIR}/docs)
endforeach()
install(DIRECTORY docs/images DESTINATION ${CMAKE_INSTALL_DOCDIR}/docs)
