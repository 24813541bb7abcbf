# The libraries that are used from their headers alone, each as library::NAME. What is built from them
# needs none of them to run, and a cross build can take the same headers.

# Each package carries the licences of what is compiled into it, where this machine has them.
function(navkiln_keep_licence package)
  if(EXISTS /usr/share/doc/${package}/copyright)
    configure_file(/usr/share/doc/${package}/copyright ${PROJECT_BINARY_DIR}/licences/${package}.txt COPYONLY)
  endif()
endfunction()

# There is no such target if a library that is OPTIONAL is not installed.
function(navkiln_find_headers name header package)
  cmake_parse_arguments(arg OPTIONAL "" DEFINITIONS ${ARGN})
  find_path(NAVKILN_${name}_HEADERS ${header} PATHS /usr/include NO_CMAKE_FIND_ROOT_PATH)
  set(folder ${NAVKILN_${name}_HEADERS})
  if(NOT folder AND arg_OPTIONAL)
    return()
  elseif(NOT folder)
    message(FATAL_ERROR "${header} is missing: install what Debian calls ${package}, or add it to CMAKE_PREFIX_PATH")
  endif()
  # The folder may also hold this machine's C library, which another's compiler must not see.
  if(CMAKE_CROSSCOMPILING)
    string(REGEX REPLACE "/.*" "" entry ${header})
    file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/include)
    file(CREATE_LINK ${folder}/${entry} ${CMAKE_CURRENT_BINARY_DIR}/include/${entry} SYMBOLIC)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/include)
  endif()
  navkiln_keep_licence(${package})
  add_library(navkiln-library-${name} INTERFACE)
  add_library(library::${name} ALIAS navkiln-library-${name})
  target_include_directories(navkiln-library-${name} SYSTEM INTERFACE ${folder})
  target_compile_definitions(navkiln-library-${name} INTERFACE ${arg_DEFINITIONS})
  set(${name}_folder ${folder} PARENT_SCOPE)
endfunction()

navkiln_find_headers(boost boost/version.hpp libboost-dev DEFINITIONS BOOST_ALL_NO_LIB)
navkiln_find_headers(cli11 CLI/App.hpp libcli11-dev OPTIONAL)
navkiln_find_headers(flatbuffers flatbuffers/flatbuffers.h libflatbuffers-dev)
navkiln_find_headers(fmt_headers fmt/format-inl.h libfmt-dev)
navkiln_find_headers(highway hwy/highway.h libhwy-dev OPTIONAL DEFINITIONS HWY_COMPILE_ONLY_STATIC)
navkiln_find_headers(json nlohmann/json.hpp nlohmann-json3-dev)
navkiln_find_headers(stb stb/stb_image_write.h libstb-dev OPTIONAL)
navkiln_find_headers(toml toml++/toml.h libtomlplusplus-dev)
navkiln_find_headers(xxhash xxhash.h libxxhash-dev DEFINITIONS XXH_INLINE_ALL)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm)")
  # There xxHash 0.8.1 reads its input through a cast, which GCC reorders once it is inlined.
  target_compile_definitions(navkiln-library-xxhash INTERFACE XXH_FORCE_MEMORY_ACCESS=0)
endif()
if(EMSCRIPTEN)
  target_compile_definitions(navkiln-library-boost INTERFACE BOOST_NO_CXX98_FUNCTION_BASE)  # libc++ has dropped it
  navkiln_find_headers(fast_float fast_float/fast_float.h libfast-float-dev)  # kit/text.hpp says why
endif()

add_library(navkiln-library-fmt STATIC fmt.cpp)
add_library(library::fmt ALIAS navkiln-library-fmt)
target_link_libraries(navkiln-library-fmt PUBLIC library::fmt_headers)

if(TARGET library::stb)
  add_library(navkiln-library-stb_write STATIC stb_image_write.cpp)
  add_library(library::stb_write ALIAS navkiln-library-stb_write)
  target_include_directories(navkiln-library-stb_write SYSTEM PUBLIC ${stb_folder}/stb)
endif()

# The headers that nearly every source reads are compiled once, which saves a quarter of a build.
# navkiln_precompile(NAME [HEADER...]) makes a target that others can reuse if they are optimised alike.
function(navkiln_precompile name)
  set(headers algorithm array atomic chrono cmath filesystem functional future map memory memory_resource
    mutex numeric optional set span string unordered_map variant vector fmt/core.h ${ARGN})
  list(TRANSFORM headers REPLACE ".+" "<\\0>")
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  target_link_libraries(${name} PRIVATE library::fmt_headers)
  target_precompile_headers(${name} PRIVATE ${headers})
endfunction()

navkiln_precompile(navkiln_common_headers)

function(navkiln_use_common_headers target)
  target_link_libraries(${target} PRIVATE library::fmt_headers)
  target_precompile_headers(${target} REUSE_FROM navkiln_common_headers)
endfunction()
