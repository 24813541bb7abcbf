#pragma once

#include <navkiln/stages/detail.hpp>

#include "ground_probe.hpp"

namespace navkiln::delaunay {

// The ground's heights along an edge, thinned until they are just within tolerance. Both polygons
// of an edge get the same points.
class EdgeSampler {
 public:
  EdgeSampler(const DetailRequest& request, double spacing, double tolerance, Memory* memory)
      : request_(request), spacing_(spacing), tolerance_(tolerance), samples_(memory) {}

  // Appends the edge's start and its inner points.
  void add_edge(VertexId from, VertexId to, Array<Vec3>& ring);

 private:
  struct Sample {
    double along = 0;
    Vec3 position;
  };

  void sample(const Vertex& from, const Vertex& to);
  void add_needed(std::size_t first, std::size_t last, Array<Vec3>& ring) const;

  const DetailRequest& request_;
  double spacing_;
  double tolerance_;
  Array<Sample> samples_;
};

// The ground's heights inside a polygon, on a square lattice that is fixed to the grid.
class InnerSamples {
 public:
  struct Worst {
    double error = 0;
    Vec3 point;
  };

  InnerSamples(const DetailRequest& request, int spacing, Memory* memory)
      : request_(request), spacing_(spacing), rows_(memory), heights_(memory) {}

  void take(IdRange<CornerId> polygon);

  // The sample in or on a triangle that is farthest from it in height.
  [[nodiscard]] Worst worst_in(const std::array<Vec3, 3>& triangle) const;

 private:
  struct Row {
    int first_x = 0;
    int last_x = 0;
    std::size_t first_height = 0;
  };

  [[nodiscard]] int first_line(double from, int tile_offset) const;
  [[nodiscard]] std::pair<double, double> inner_stretch(IdRange<CornerId> polygon, double z) const;

  const DetailRequest& request_;
  int spacing_;
  int first_z_ = 0;
  Array<Row> rows_;
  Array<double> heights_;
};

}  // namespace navkiln::delaunay
