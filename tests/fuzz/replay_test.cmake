file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*targets.cpp)
add_library(navkiln_fuzz_targets STATIC ${fuzz_sources} fuzz/workbench.cpp)
target_link_libraries(navkiln_fuzz_targets
  PUBLIC navkiln_server navkiln_study navkiln_test_support PRIVATE library::xxhash)
add_dependencies(navkiln_fuzz_targets navkiln_plugins)
if(TARGET plugin-reader-assimp)
  target_link_libraries(navkiln_fuzz_targets PRIVATE reader::assimp)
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
