add_library(failing_disk MODULE cli/failing_disk.cpp)
target_compile_definitions(${target} PRIVATE FAILING_DISK="$<TARGET_FILE:failing_disk>")
add_dependencies(${target} navkiln_cli failing_disk)
