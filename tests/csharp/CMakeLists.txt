# The C# binding, as Mono runs it on the standalone library. Unity's types are stand-ins.
find_program(NAVKILN_MCS mcs)
find_program(NAVKILN_NUNIT nunit-console)
find_file(NAVKILN_NUNIT_FRAMEWORK nunit.framework.dll PATHS /usr/lib/cli/nunit.framework-2.6.3)
if(NOT (NAVKILN_MCS AND NAVKILN_NUNIT AND NAVKILN_NUNIT_FRAMEWORK AND NAVKILN_STATIC) OR NAVKILN_SANITIZED)
  message(STATUS "Leaving out the tests of C#: they need mono-mcs, nunit-console and NAVKILN_STATIC")
  return()
endif()

# navkiln_add_assembly(NAME SOURCES pattern... [USES assembly...] [OPTIONS option...])
function(navkiln_add_assembly name)
  cmake_parse_arguments(arg "" "" "SOURCES;USES;OPTIONS" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${arg_SOURCES})
  list(TRANSFORM arg_USES PREPEND -r: OUTPUT_VARIABLE references)
  add_custom_command(OUTPUT ${name} DEPENDS ${sources} ${arg_USES} VERBATIM
    COMMAND ${NAVKILN_MCS} -t:library -warn:4 -warnaserror -out:${name} ${arg_OPTIONS} ${references} ${sources})
endfunction()

navkiln_add_assembly(UnityStandIns.dll SOURCES unity/*.cs)
navkiln_add_assembly(Navkiln.dll SOURCES ${PROJECT_SOURCE_DIR}/framework/bindings/csharp/Runtime/*.cs
  USES UnityStandIns.dll OPTIONS -unsafe)
navkiln_add_assembly(Export.dll SOURCES ${PROJECT_SOURCE_DIR}/configs/unity/*.cs USES UnityStandIns.dll)
navkiln_add_assembly(Export6.dll SOURCES ${PROJECT_SOURCE_DIR}/configs/unity/*.cs USES UnityStandIns.dll
  OPTIONS -d:UNITY_6000_0_OR_NEWER)
navkiln_add_assembly(Tests.dll SOURCES *Tests.cs USES Navkiln.dll UnityStandIns.dll ${NAVKILN_NUNIT_FRAMEWORK})
add_custom_target(csharp_tests ALL DEPENDS Tests.dll Export.dll Export6.dll)
add_dependencies(csharp_tests navkiln_standalone)

foreach(name IN ITEMS Binding Components Manual)
  add_test(NAME CSharp.${name} COMMAND ${NAVKILN_NUNIT} -nologo -noshadow -noresult -fixture=${name}Tests Tests.dll)
  set_tests_properties(CSharp.${name} PROPERTIES FAIL_REGULAR_EXPRESSION "Tests run: 0,"
    ENVIRONMENT "LD_LIBRARY_PATH=$<TARGET_FILE_DIR:navkiln_standalone>;NAVKILN_SOURCE_DIR=${PROJECT_SOURCE_DIR}")
endforeach()
