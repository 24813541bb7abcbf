# In the cache, since CGAL looks at it only once the top project is configured.
set(CGAL_DO_NOT_WARN_ABOUT_CMAKE_BUILD_TYPE TRUE CACHE BOOL "")
find_package(CGAL CONFIG QUIET)
if(CGAL_FOUND)
  list(APPEND libraries CGAL::CGAL)
  set(component gpl)
else()
  set(missing libcgal-dev)
endif()
