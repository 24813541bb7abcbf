#pragma once

#include <navkiln/mesh_queries.hpp>

namespace navkiln::decomposition {

// A version of the mesh as plain ground, whatever its area types.
class Ground {
 public:
  explicit Ground(const MeshQueries& queries) : queries_(queries), mesh_(queries.mesh()) {}

  // Whether one can walk straight. Appends the portals to `crossed`, if given.
  bool walk(const MeshPoint& from, const MeshPoint& to, Corridor* crossed = nullptr) const;

  // Halfway along a straight walk. Throws `std::invalid_argument` if there is none.
  [[nodiscard]] MeshPoint middle_of(const MeshPoint& from, const MeshPoint& to) const;

  // A point in this version's polygon, if it was in an original. In none if edits took its ground.
  [[nodiscard]] MeshPoint after_edits(const MeshPoint& point) const;

  // The wall that starts where another ends. Turning through portals keeps it off other fans.
  [[nodiscard]] CornerId wall_after(PolygonId polygon, CornerId wall) const;

 private:
  const MeshQueries& queries_;
  const MeshView& mesh_;
};

}  // namespace navkiln::decomposition
