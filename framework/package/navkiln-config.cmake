# find_package(navkiln) gives:
#   navkiln::navkiln      the library, for programs that bake or find paths
#   navkiln::interfaces   the headers that a plugin needs
#   navkiln_add_plugin()  builds a plugin
include(${CMAKE_CURRENT_LIST_DIR}/navkiln-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/navkiln-add-plugin.cmake)
