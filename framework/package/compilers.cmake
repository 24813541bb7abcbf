# The options of each compiler and linker. NAVKILN_HOT is for loops that gain from being unrolled,
# NAVKILN_COLD for code that takes no time worth a slower build, and NAVKILN_SMALL for the runtime.

# Hides what `map` does not list. A DLL shows only what is marked anyway.
function(navkiln_limit_exports target map)
  if(NOT WIN32)
    target_link_options(${target} PRIVATE LINKER:--version-script=${map})
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${map})
  endif()
endfunction()

if(WIN32)
  add_compile_definitions(NOMINMAX=1 WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00)
endif()
if(MSVC)
  add_compile_options(/fp:precise /utf-8 /bigobj /permissive-)
  return()
endif()

set(NAVKILN_HOT $<$<CONFIG:Release>:-O3>)
set(NAVKILN_COLD $<$<CONFIG:Release>:-O1>)
set(NAVKILN_SMALL $<$<CONFIG:Release>:-Os>)
if(MINGW)
  add_compile_options(-Wa,-mbig-obj)
  # GCC 12's std::filesystem::path gives its narrow strings in UTF-8, but takes them in the C locale,
  # which msvcrt cannot make UTF-8. A corrected copy of that header comes first.
  find_file(header bits/fs_path.h PATHS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES} NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
  if(header)
    file(READ ${header} text)
    string(REPLACE "_UCvt : std::codecvt<wchar_t, char, std::mbstate_t>" "_UCvt : std::codecvt_utf8_utf16<wchar_t>" text "${text}")
    file(CONFIGURE OUTPUT corrected/bits/fs_path.h CONTENT "@text@" @ONLY)
    include_directories(BEFORE SYSTEM ${PROJECT_BINARY_DIR}/corrected)
  endif()
elseif(EMSCRIPTEN)
  set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
  add_compile_options(-fwasm-exceptions -msimd128)
  add_link_options(-fwasm-exceptions -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=4MB)
endif()

# Fused multiply-adds would make a mesh depend on the instruction set.
add_compile_options(-ffp-contract=off -fno-math-errno)
if(PROJECT_IS_TOP_LEVEL)
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -Wno-psabi)
else()
  # Another project cannot act on our warnings, and at -O3 GCC 12 gives false ones in its own library.
  add_compile_options(-w)
endif()
# Clang sees a deprecated call inside GCC 12's own std::stable_sort. GCC still reports ours.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
if(NAVKILN_WERROR)
  add_compile_options(-Werror)
endif()

# A call into a library that is not linked is an error of the build. Sanitizers make such calls.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize" AND NOT EMSCRIPTEN)
  set(NAVKILN_NO_UNDEFINED LINKER:--no-undefined)
endif()
