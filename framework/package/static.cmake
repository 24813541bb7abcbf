# The whole library with its plugins linked in: as an archive, and as one shared library that needs
# nothing beside it, for an engine. Both are made of the objects of the ordinary one.

# Writes the function `linked_plugins` for the plugins STAGE/NAME.
function(navkiln_write_registry file)
  list(SORT ARGN)
  foreach(folder IN LISTS ARGN)
    navkiln_entry_of(${folder} entry)
    string(REPLACE "/" "\", \"" names ${folder})
    string(APPEND declarations "extern \"C\" const navkiln::PluginDescriptor* ${entry}();\n")
    string(APPEND entries "      LinkedPlugin{\"${names}\", ${entry}},\n")
  endforeach()
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/linked_plugins.cpp.in ${file} @ONLY)
endfunction()

# The objects of a plugin's folder. Those that GCC optimises across files are first made into plain
# code, so that any compiler can link the archive.
function(navkiln_plain_objects folder result)
  string(REPLACE "/" "-" library navkiln-${folder})
  set(${result} $<TARGET_OBJECTS:${library}> PARENT_SCOPE)
  get_property(own_choice GLOBAL PROPERTY NAVKILN_STATIC_OBJECTS_OF_${folder})
  if(own_choice)
    set(${result} ${own_choice} PARENT_SCOPE)
  endif()
  get_target_property(is_across_files ${library} INTERPROCEDURAL_OPTIMIZATION_RELEASE)
  if(is_across_files)
    set(object ${CMAKE_CURRENT_BINARY_DIR}/${library}.o)
    add_custom_command(OUTPUT ${object} DEPENDS $<TARGET_OBJECTS:${library}> COMMAND_EXPAND_LISTS
      COMMAND ${CMAKE_CXX_COMPILER} -r -nostdlib -w -flto=auto -flinker-output=nolto-rel -o ${object} $<TARGET_OBJECTS:${library}>)
    set(${result} ${object} PARENT_SCOPE)
  endif()
endfunction()

if(NOT NAVKILN_STATIC)
  set(on_demand EXCLUDE_FROM_ALL)
endif()

get_property(folders GLOBAL PROPERTY NAVKILN_STANDALONE_FOLDERS)
list(TRANSFORM objects REPLACE ".+" "$<FILTER:\\0,EXCLUDE,/executors/|/no_linked_plugins>" OUTPUT_VARIABLE parts)
foreach(folder IN LISTS folders)
  navkiln_plain_objects(${folder} plain)
  list(APPEND parts ${plain})
endforeach()
list(APPEND parts $<TARGET_OBJECTS:library::fmt>)
if(TARGET library::stb_write)
  list(APPEND parts $<TARGET_OBJECTS:library::stb_write>)
endif()
list(FILTER folders EXCLUDE REGEX "^shared/")
navkiln_write_registry(linked_plugins.cpp ${folders})

add_library(navkiln_static STATIC ${on_demand} ${parts} platform/executors/threads.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/linked_plugins.cpp)
add_library(navkiln::static ALIAS navkiln_static)
target_include_directories(navkiln_static PRIVATE platform core/host)
target_link_libraries(navkiln_static PUBLIC navkiln_api PRIVATE ${CMAKE_THREAD_LIBS_INIT} ${CMAKE_DL_LIBS})
set_target_properties(navkiln_static PROPERTIES EXPORT_NAME static ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
if(EMSCRIPTEN)
  return()
endif()

# It carries its own standard library, so it shows only the C API, and loads no plugin.
add_library(navkiln_standalone SHARED ${on_demand} $<TARGET_OBJECTS:navkiln_c> platform/sealed/plugin_library.cpp)
target_include_directories(navkiln_standalone PRIVATE platform)
target_link_libraries(navkiln_standalone PRIVATE navkiln_static)
target_link_options(navkiln_standalone PRIVATE ${NAVKILN_NO_UNDEFINED})
if(MINGW)
  target_link_options(navkiln_standalone PRIVATE -static)
elseif(NAVKILN_NO_UNDEFINED)
  target_link_options(navkiln_standalone PRIVATE -static-libstdc++ -static-libgcc LINKER:--gc-sections)
endif()
navkiln_limit_exports(navkiln_standalone ${CMAKE_CURRENT_SOURCE_DIR}/bindings/c/exports.map)
set(standalone ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/navkiln/standalone)
set_target_properties(navkiln_standalone PROPERTIES OUTPUT_NAME navkiln
  RUNTIME_OUTPUT_DIRECTORY ${standalone} LIBRARY_OUTPUT_DIRECTORY ${standalone} ARCHIVE_OUTPUT_DIRECTORY ${standalone})
if(WIN32)
  set_target_properties(navkiln_standalone PROPERTIES PREFIX "")
endif()
