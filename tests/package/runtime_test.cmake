add_dependencies(${target} navkiln navkiln_cli navkiln_runtime navkiln_allocator navkiln_static navkiln_standalone)
target_compile_definitions(${target} PRIVATE
  IS_PLAIN_RELEASE=$<AND:$<CONFIG:Release>,$<BOOL:${NAVKILN_RUNTIME}>,$<BOOL:${NAVKILN_STATIC}>>)
