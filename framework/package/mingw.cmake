# The program, the library and the plugins share one copy of MinGW's libraries, which lies in bin/.
foreach(name IN ITEMS libstdc++-6.dll libgcc_s_seh-1.dll libwinpthread-1.dll)
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${name}
    OUTPUT_VARIABLE library OUTPUT_STRIP_TRAILING_WHITESPACE)
  cmake_path(GET CMAKE_CXX_COMPILER PARENT_PATH tools)
  cmake_path(ABSOLUTE_PATH library BASE_DIRECTORY ${tools})  # on Windows itself, they are beside it
  set(copy ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${name})
  file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
  execute_process(COMMAND ${CMAKE_STRIP} -o ${copy} ${library} COMMAND_ERROR_IS_FATAL ANY)
  install(PROGRAMS ${copy} TYPE BIN)
endforeach()

navkiln_keep_licence(gcc-mingw-w64-base)
navkiln_keep_licence(mingw-w64-common)
