# Turns FOLDER/NAME.fbs into NAME_generated.h, in the build tree, for a module and its users.
find_program(NAVKILN_FLATC flatc REQUIRED)
set(mesh_schema ${CMAKE_CURRENT_LIST_DIR}/navkiln.fbs)

function(navkiln_add_schema module schema)
  cmake_path(ABSOLUTE_PATH schema)
  cmake_path(GET schema STEM name)
  cmake_path(GET mesh_schema PARENT_PATH includes)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/schema)
  add_custom_command(
    OUTPUT ${folder}/${name}_generated.h
    COMMAND ${NAVKILN_FLATC} --cpp --scoped-enums -I ${includes} -o ${folder} ${schema}
    DEPENDS ${schema} ${mesh_schema}
    VERBATIM)
  add_custom_target(navkiln_${module}_schemas DEPENDS ${folder}/${name}_generated.h)
  add_dependencies(navkiln_${module} navkiln_${module}_schemas)
  target_include_directories(navkiln_${module} SYSTEM PRIVATE ${folder})
endfunction()
