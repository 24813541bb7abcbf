#pragma once

#include <navkiln/query_file.hpp>
#include <navkiln/world.hpp>

#include "conversions.hpp"

// No call into a world holds the GIL: it may wait for a thread that runs a planner in Python.
namespace navkiln::python {

// Turns Python's points into a world's. On a flat mesh, one may have just two coordinates.
struct PointReader {
  std::optional<GroundPlane> ground;

  [[nodiscard]] Vec3 point(py::handle given) const;
  [[nodiscard]] std::vector<Vec3> points(const Given<double>& rows) const;

  // An earlier answer keeps its polygon.
  [[nodiscard]] MeshPoint place(py::handle given) const;

 private:
  [[nodiscard]] Vec3 read(const double* numbers, py::ssize_t count) const;
};

struct WorldHandle {
  WorldView view;
  std::optional<World> editable;  // the same world, unless this is pinned
  PointReader reader;
};

}  // namespace navkiln::python
