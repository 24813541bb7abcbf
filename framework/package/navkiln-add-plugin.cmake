# navkiln_add_plugin(NAME SOURCE...) builds NAME.so, or NAME.dll. Its target is plugin-NAME.
function(navkiln_add_plugin name)
  set(target plugin-${name})
  add_library(${target} MODULE ${ARGN})
  target_link_libraries(${target} PRIVATE navkiln::interfaces)
  # Fused multiply-adds would make a mesh depend on the instruction set.
  target_compile_options(${target} PRIVATE $<IF:$<BOOL:${MSVC}>,/fp:precise,-ffp-contract=off>)
  # A missing function is then an error of the build, not of the first bake.
  if(NOT WIN32 AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    target_link_options(${target} PRIVATE LINKER:--no-undefined)
  endif()
  set_target_properties(${target} PROPERTIES
    PREFIX "" OUTPUT_NAME ${name} CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endfunction()
