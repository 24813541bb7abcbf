pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
target_link_libraries(${target} PRIVATE PkgConfig::stb)
add_dependencies(${target} navkiln_plugins)
