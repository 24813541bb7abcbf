file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*targets.cpp)
add_library(navkiln_fuzz_targets STATIC ${fuzz_sources} fuzz/workbench.cpp)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
target_link_libraries(navkiln_fuzz_targets
  PUBLIC navkiln_server navkiln_study navkiln_test_support PRIVATE PkgConfig::xxhash)
add_dependencies(navkiln_fuzz_targets navkiln_plugins)
if(TARGET plugin-reader-assimp)
  find_package(pugixml REQUIRED)
  target_sources(navkiln_fuzz_targets PRIVATE
    "$<FILTER:$<TARGET_OBJECTS:plugin-reader-assimp>,INCLUDE,/(checks|collada).cpp>")
  target_link_libraries(navkiln_fuzz_targets PRIVATE navkiln_kit pugixml::pugixml)
  target_compile_definitions(navkiln_fuzz_targets PRIVATE NAVKILN_HAS_ASSIMP)
endif()
target_link_libraries(${target} PRIVATE navkiln_fuzz_targets)

# Without libFuzzer it is only compiled.
if(NAVKILN_SANITIZED)
  add_executable(navkiln_fuzz fuzz/fuzzer.cpp)
  target_link_options(navkiln_fuzz PRIVATE -fsanitize=fuzzer)
else()
  add_library(navkiln_fuzz OBJECT fuzz/fuzzer.cpp)
endif()
target_link_libraries(navkiln_fuzz PRIVATE navkiln_fuzz_targets)
