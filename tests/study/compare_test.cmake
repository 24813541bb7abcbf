function(navkiln_add_troublemaker name)
  add_library(troublemaker-${name} MODULE study/troublemakers.cpp)
  target_link_libraries(troublemaker-${name} PRIVATE navkiln::interfaces)
  target_compile_definitions(troublemaker-${name} PRIVATE ${ARGN})
  set_target_properties(troublemaker-${name} PROPERTIES
    PREFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/troublemakers)
  add_dependencies(${target} troublemaker-${name})
endfunction()

navkiln_add_troublemaker(trouble PLUGIN=Trouble)
navkiln_add_troublemaker(ghost PLUGIN=Ghost)
navkiln_add_troublemaker(unloadable PLUGIN=Trouble CRASH_ON_LOAD)
add_dependencies(${target} navkiln_cli)
