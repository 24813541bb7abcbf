# The npm package, in npm/ of the build. The C API is all that its WebAssembly module shows.
set(js_source ${CMAKE_CURRENT_LIST_DIR})
set(npm ${PROJECT_BINARY_DIR}/npm)

# The linker keeps the functions that the package's sources name.
file(GLOB scripts CONFIGURE_DEPENDS ${js_source}/src/*.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scripts})
set(functions _malloc _free)
foreach(script IN LISTS scripts)
  file(READ ${script} text)
  string(REGEX MATCHALL "_navkiln_[a-z_]+" named "${text}")
  list(APPEND functions ${named})
endforeach()
list(REMOVE_DUPLICATES functions)
list(JOIN functions , functions)

# It exports no files, so it lists no writer.
list(FILTER folders EXCLUDE REGEX "^writer/")
navkiln_write_registry(npm_plugins.cpp ${folders})
add_executable(navkiln_wasm $<TARGET_OBJECTS:navkiln_c> ${CMAKE_CURRENT_BINARY_DIR}/npm_plugins.cpp)
target_include_directories(navkiln_wasm PRIVATE core/host)
target_link_libraries(navkiln_wasm PRIVATE navkiln_static)
target_link_options(navkiln_wasm PRIVATE --no-entry -sMODULARIZE -sEXPORT_ES6 -sWASM_BIGINT -sALLOW_TABLE_GROWTH
  -sDYNAMIC_EXECUTION=0 -sENVIRONMENT=web,worker -sEXPORTED_FUNCTIONS=${functions}
  -sEXPORTED_RUNTIME_METHODS=addFunction,removeFunction,FS)
set_target_properties(navkiln_wasm PROPERTIES OUTPUT_NAME navkiln RUNTIME_OUTPUT_DIRECTORY ${npm}/src)

file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${js_source} ${js_source}/src/* ${js_source}/example/*)
foreach(file IN LISTS files)
  configure_file(${js_source}/${file} ${npm}/${file} COPYONLY)
endforeach()
configure_file(${js_source}/package.json.in ${npm}/package.json @ONLY)
configure_file(${js_source}/tsconfig.json.in ${npm}/tsconfig.json COPYONLY)  # with which tsc writes types/
configure_file(${js_source}/src/navkiln.d.ts ${npm}/types/navkiln.d.ts COPYONLY)
configure_file(${PROJECT_SOURCE_DIR}/LICENSE ${npm}/LICENSE COPYONLY)
file(COPY ${PROJECT_BINARY_DIR}/licences DESTINATION ${npm})
configure_file(${EMSCRIPTEN_ROOT_PATH}/LICENSE ${npm}/licences/emscripten.txt COPYONLY)
configure_file(${PROJECT_SOURCE_DIR}/docs/javascript.md ${npm}/README.md COPYONLY)
