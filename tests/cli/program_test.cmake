add_dependencies(${target} navkiln_cli fixture-fixture fixture-no-entry)
