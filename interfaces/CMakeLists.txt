add_library(navkiln_interfaces INTERFACE)
add_library(navkiln::interfaces ALIAS navkiln_interfaces)
target_include_directories(navkiln_interfaces INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_compile_features(navkiln_interfaces INTERFACE cxx_std_20)
