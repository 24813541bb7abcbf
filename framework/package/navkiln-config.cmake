# find_package(navkiln) gives:
#   navkiln::navkiln      the library, for programs that bake or find paths
#   navkiln::runtime      what a game needs of it, as a static library with its plugins
#   navkiln::allocator    gives all of a program's C++ memory to navkiln_set_allocator
#   navkiln::static       the whole library as a static one, if it was built
#   navkiln::interfaces   the headers that a plugin needs
#   navkiln_add_plugin()  builds a plugin
include(${CMAKE_CURRENT_LIST_DIR}/navkiln-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/navkiln-add-plugin.cmake)
