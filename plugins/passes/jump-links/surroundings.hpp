#pragma once

#include <navkiln/mesh_queries.hpp>
#include <vector>

// What the mesh says about a jump: where it could end, and whether it is worth making.
namespace navkiln::jumps {

// The stretch of a line in which a landing may lie.
struct Reach {
  double nearest = 0;  // on the ground
  double farthest = 0;
  double inset = 0;   // how far beyond a polygon's border to land, if there is room
  double lowest = 0;  // heights above the start
  double highest = 0;
};

// The places of `polygons` that lie straight `ahead` of `start`, one for each, the nearest first.
void list_landings(const MeshQueries& queries, std::span<const PolygonId> polygons, Vec3 start,
                   Vec3 ahead, const Reach& reach, std::vector<MeshPoint>& landings);

// Whether it finds a walk of at most that length. It enters each polygon once, at the nearest point
// of a portal, so it may miss one that is only just short enough.
bool can_walk(const NavMesh& mesh, const MeshPoint& from, const MeshPoint& to, double limit);

}  // namespace navkiln::jumps
