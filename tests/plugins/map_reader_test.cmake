# The tests encode the PNG files that they read.
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
target_link_libraries(${target} PRIVATE PkgConfig::stb)
