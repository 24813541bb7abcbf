# Packs the Unity package with the standalone LIBRARIES, in the folder PACKAGES. `./dev package unity`
# runs it, and WINDOWS_BUILD tells the version and the tool that strips a DLL.
set(source ${CMAKE_CURRENT_LIST_DIR})
load_cache(${WINDOWS_BUILD} READ_WITH_PREFIX "" CMAKE_PROJECT_VERSION CMAKE_STRIP)
set(package ${PACKAGES}/unity/package)
file(REMOVE_RECURSE ${package})
file(COPY ${source}/Runtime DESTINATION ${package})
file(COPY ${LIBRARIES} DESTINATION ${package}/Plugins/x86_64)
execute_process(COMMAND ${CMAKE_STRIP} ${package}/Plugins/x86_64/navkiln.dll COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND strip ${package}/Plugins/x86_64/libnavkiln.so COMMAND_ERROR_IS_FATAL ANY)
configure_file(${source}/../../../LICENSE ${package}/LICENSE.md COPYONLY)
file(COPY ${WINDOWS_BUILD}/licences DESTINATION ${package})
configure_file(${source}/package.json.in ${package}/package.json @ONLY)

# A scene knows a script by the GUID in its .meta file, so that must be the same in every release.
file(GLOB_RECURSE assets RELATIVE ${package} LIST_DIRECTORIES true ${package}/*)
foreach(asset IN LISTS assets)
  string(MD5 guid navkiln/${asset})
  set(meta "fileFormatVersion: 2\nguid: ${guid}\n")
  if(IS_DIRECTORY ${package}/${asset})
    string(APPEND meta "folderAsset: yes\n")
  endif()
  file(WRITE ${package}/${asset}.meta "${meta}")
endforeach()

set(archive ${PACKAGES}/navkiln-${CMAKE_PROJECT_VERSION}-unity.tgz)
execute_process(COMMAND ${CMAKE_COMMAND} -E tar czf ${archive} package
  WORKING_DIRECTORY ${PACKAGES}/unity COMMAND_ERROR_IS_FATAL ANY)
message(STATUS "Wrote ${archive}")
