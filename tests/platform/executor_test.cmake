add_dependencies(${target} navkiln_plugins)
