add_dependencies(${target} navkiln_plugins fixture-fixture)
