list(APPEND libraries library::boost library::fmt)
set_source_files_properties(passes/jump-links/airspace.cpp PROPERTIES
  COMPILE_DEFINITIONS BOOST_ALLOW_DEPRECATED_HEADERS)
