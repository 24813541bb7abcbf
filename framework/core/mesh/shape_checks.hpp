#pragma once

#include <navkiln/surface.hpp>
#include <span>

// Checks on single polygons, for finished meshes and for what stages return. Each gives the fault
// in words, or null. `epsilon` is how far a point may be off a line and still count as on it.
namespace navkiln {

const char* convexity_fault(std::span<const Vec3> ring, double epsilon);

const char* surface_index_fault(const Surface& surface, std::size_t polygon_count);

// Whether a polygon's detail triangles tile its ring, and pass through its corners.
const char* cover_fault(const Surface& surface, PolygonId polygon, std::span<const Vec3> ring,
                        double epsilon, double height_tolerance);

// The height of a polygon's detail at a point of its ground.
double detail_height(const Surface& surface, PolygonId polygon, Vec3 point);

}  // namespace navkiln
