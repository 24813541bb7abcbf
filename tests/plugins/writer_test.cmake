# The tests decode the PNG files that they check.
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
target_link_libraries(${target} PRIVATE PkgConfig::stb)
