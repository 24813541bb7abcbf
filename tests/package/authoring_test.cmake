add_dependencies(${target} navkiln navkiln_cli fixture-fixture fixture-future fixture-no-entry)
