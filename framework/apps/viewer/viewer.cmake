# The viewer: its routes, in the program, and its page, beside it. The page needs three.js from npm.
set(viewer_source ${CMAKE_CURRENT_LIST_DIR})
set(viewer_packages ${CMAKE_CURRENT_BINARY_DIR}/viewer-packages)
set(viewer_page ${PROJECT_BINARY_DIR}/share/navkiln/viewer)
set(viewer_installed_page ${CMAKE_INSTALL_FULL_DATADIR}/navkiln/viewer)
cmake_path(RELATIVE_PATH viewer_installed_page BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR})

navkiln_add_module(apps/viewer USES server import world LIBRARIES library::toml)
set_source_files_properties(${viewer_source}/page_files.cpp PROPERTIES COMPILE_DEFINITIONS
  "NAVKILN_INSTALLED_PAGE=\"${viewer_installed_page}\";NAVKILN_BUILT_PAGE=\"../share/navkiln/viewer\"")
target_link_libraries(navkiln_commands PRIVATE navkiln_viewer)

# Sets `failure` to the reason, unless the pinned three.js is now in `viewer_packages`.
function(navkiln_fetch_three failure)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${viewer_source}/package-lock.json)
  file(SHA256 ${viewer_source}/package-lock.json pinned)
  set(stamp ${viewer_packages}/node_modules/${pinned})
  if(EXISTS ${stamp})
    return()
  endif()
  find_program(npm npm NO_CACHE)
  if(NOT npm)
    set(${failure} "npm is missing" PARENT_SCOPE)
    return()
  endif()
  file(COPY ${viewer_source}/package.json ${viewer_source}/package-lock.json DESTINATION ${viewer_packages})
  execute_process(
    COMMAND ${npm} ci --ignore-scripts --no-audit --no-fund --fetch-retries=1 --fetch-timeout=15000 --fetch-retry-mintimeout=1000
    WORKING_DIRECTORY ${viewer_packages} TIMEOUT 90 RESULT_VARIABLE status
    OUTPUT_FILE ${viewer_packages}/npm.log ERROR_FILE ${viewer_packages}/npm.log)
  if(NOT status EQUAL 0 OR NOT EXISTS ${viewer_packages}/node_modules/three)
    set(${failure} "npm could not fetch three.js; see ${viewer_packages}/npm.log" PARENT_SCOPE)
    return()
  endif()
  file(TOUCH ${stamp})
endfunction()

navkiln_fetch_three(viewer_failure)
file(REMOVE_RECURSE ${viewer_page})
if(viewer_failure)
  message(STATUS "Leaving out the viewer: ${viewer_failure}")
  return()
endif()

set(three_files LICENSE build/three.core.js build/three.module.js examples/jsm/controls/OrbitControls.js
  examples/jsm/lines/LineMaterial.js examples/jsm/lines/LineSegments2.js
  examples/jsm/lines/LineSegmentsGeometry.js)
list(TRANSFORM three_files PREPEND ${viewer_packages}/node_modules/three/)
file(COPY ${three_files} DESTINATION ${viewer_page}/three)
file(GLOB page_files CONFIGURE_DEPENDS ${viewer_source}/page/*)
foreach(file IN LISTS page_files)
  configure_file(${file} ${viewer_page}/ COPYONLY)
endforeach()
install(DIRECTORY ${viewer_page} DESTINATION ${CMAKE_INSTALL_DATADIR}/navkiln)
