# Turns navkiln.fbs into navkiln_generated.h, in the build tree.
find_program(NAVKILN_FLATC flatc REQUIRED)

set(schema ${CMAKE_CURRENT_LIST_DIR}/navkiln.fbs)
set(schema_dir ${CMAKE_CURRENT_BINARY_DIR}/schema)
add_custom_command(
  OUTPUT ${schema_dir}/navkiln_generated.h
  COMMAND ${NAVKILN_FLATC} --cpp --scoped-enums -o ${schema_dir} ${schema}
  DEPENDS ${schema}
  VERBATIM)
target_sources(navkiln_mesh PRIVATE ${schema_dir}/navkiln_generated.h)
target_include_directories(navkiln_mesh SYSTEM PRIVATE ${schema_dir})
