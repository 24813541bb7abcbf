#include <navkiln/stages/detail.hpp>
#include <queue>

#include <navkiln/kit/geometry/convex_delaunay.hpp>
#include "samples.hpp"

namespace navkiln {
namespace {

using delaunay::InnerSamples;
using kit::ConvexDelaunay;

// Greedy insertion: each triangle remembers its worst sample, and the worst of all goes in next.
class Refiner {
 public:
  Refiner(double tolerance, Memory* memory)
      : tolerance_(tolerance), worst_(memory), queue_(memory) {}

  void refine(ConvexDelaunay& triangulation, const InnerSamples& samples) {
    const auto measure = [&](std::uint32_t triangle) {
      worst_.resize(triangulation.size());
      worst_[triangle] = samples.worst_in(triangulation.corners(triangle));
      if (worst_[triangle].error > tolerance_) queue_.emplace(worst_[triangle].error, triangle);
    };
    for (std::uint32_t triangle = 0; triangle < triangulation.size(); ++triangle) measure(triangle);
    while (!queue_.empty()) {
      const auto [error, triangle] = queue_.top();
      queue_.pop();
      if (error != worst_[triangle].error) continue;  // the triangle has changed since
      triangulation.insert(worst_[triangle].point, triangle);
      for (const std::uint32_t changed : triangulation.changed()) measure(changed);
    }
  }

 private:
  using Entry = std::pair<double, std::uint32_t>;
  double tolerance_;
  Array<InnerSamples::Worst> worst_;
  std::priority_queue<Entry, Array<Entry>> queue_;
};

class Delaunay final : public Detail {
 public:
  static PluginInfo describe() {
    return {.name = "delaunay",
            .summary =
                "Adds the worst height sample to a Delaunay triangulation until all are within "
                "tolerance",
            .citation =
                "Garland and Heckbert, Fast Polygonal Approximation of Terrains and Height Fields, "
                "1995",
            .parameters = {{.name = "spacing",
                            .default_value = std::int64_t{4},
                            .min = 1,
                            .max = 1000,
                            .unit = "cells",
                            .help = "The distance between samples. Along edges it is half of that"},
                           {.name = "max_error",
                            .default_value = 1.5,
                            .min = 0.01,
                            .unit = "height steps",
                            .help = "How far the surface may be from a sample"}}};
  }

  explicit Delaunay(const Parameters& parameters)
      : spacing_(static_cast<int>(parameters.integer("spacing"))),
        max_error_(parameters.number("max_error")) {}

  Surface build(const DetailRequest& request, Context& context) const override {
    Memory* memory = context.scratch();
    delaunay::EdgeSampler edges(request, std::max(1.0, spacing_ / 2.0), max_error_, memory);
    InnerSamples samples(request, spacing_, memory);
    ConvexDelaunay triangulation(memory);
    Refiner refiner(max_error_, memory);
    Array<Vec3> ring(memory);

    Surface surface(memory);
    const Polygons& polygons = request.polygons;
    for (const Piece& piece : polygons.pieces) {
      ring.clear();
      for (const CornerId corner : piece.corners) {
        edges.add_edge(polygons.corners[corner], polygons.corners[piece.corners.after(corner)],
                       ring);
      }
      triangulation.reset(ring);
      samples.take(piece.corners);
      refiner.refine(triangulation, samples);
      triangulation.add_to(surface);
    }
    return surface;
  }

 private:
  int spacing_;
  double max_error_;
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::Delaunay)
