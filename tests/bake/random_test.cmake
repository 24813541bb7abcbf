target_sources(${target} PRIVATE bake/random_bake.cpp)
add_dependencies(${target} navkiln_plugins)
