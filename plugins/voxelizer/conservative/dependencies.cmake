# Without Highway's library, there is only the kernel for the instruction set that the compiler aims at.
list(APPEND libraries voxelizer::clipping)
find_package(hwy CONFIG QUIET)
if(hwy_FOUND)
  list(APPEND libraries hwy::hwy)
  # Nor may a static build need that library.
  add_library(navkiln_static_kernel OBJECT EXCLUDE_FROM_ALL ${folder}/row_heights.cpp)
  target_link_libraries(navkiln_static_kernel PRIVATE voxelizer::clipping library::highway)
  set_property(GLOBAL PROPERTY NAVKILN_STATIC_OBJECTS_OF_${folder} $<TARGET_OBJECTS:navkiln_static_kernel>
    "$<FILTER:$<TARGET_OBJECTS:navkiln-voxelizer-conservative>,EXCLUDE,/row_heights>")
elseif(TARGET library::highway)
  list(APPEND libraries library::highway)
else()
  set(missing libhwy-dev)
endif()
