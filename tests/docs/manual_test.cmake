target_sources(${target} PRIVATE
  docs/command_examples.cpp docs/data_examples.cpp docs/page.cpp docs/reference.cpp)
target_link_libraries(${target} PRIVATE navkiln_study)
set_source_files_properties(docs/command_examples.cpp PROPERTIES
  COMPILE_DEFINITIONS NAVKILN_PYTHON_PROGRAM="${NAVKILN_PYTHON_PROGRAM}")
add_dependencies(${target} navkiln navkiln_cli)

# A page's Nth block of C or C++ is built against the shared library, as the program PAGE_N.
function(navkiln_add_programs_of page)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
  cmake_path(GET page STEM stem)
  file(READ ${page} text)
  set(count 0)
  while(text MATCHES "```(c|cpp)\n([^`]*)```(.*)")
    math(EXPR count "${count} + 1")
    set(program ${stem}_${count})
    set(source ${CMAKE_CURRENT_BINARY_DIR}/docs/${program}.${CMAKE_MATCH_1})
    set(code "${CMAKE_MATCH_2}")
    set(text "${CMAKE_MATCH_3}")
    file(CONFIGURE OUTPUT ${source} CONTENT "@code@" @ONLY)
    add_executable(${program} ${source})
    target_link_libraries(${program} PRIVATE navkiln::navkiln)
    set_target_properties(${program} PROPERTIES
      C_STANDARD 99 RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/docs)
    add_dependencies(${target} ${program})
  endwhile()
endfunction()

navkiln_add_programs_of(${PROJECT_SOURCE_DIR}/README.md)
navkiln_add_programs_of(${PROJECT_SOURCE_DIR}/docs/crowds.md)
navkiln_add_programs_of(${PROJECT_SOURCE_DIR}/docs/embedding.md)
navkiln_add_programs_of(${PROJECT_SOURCE_DIR}/docs/queries.md)
navkiln_add_programs_of(${PROJECT_SOURCE_DIR}/docs/streaming.md)
