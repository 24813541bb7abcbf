add_dependencies(${target} navkiln navkiln_cli)
