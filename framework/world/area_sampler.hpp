#pragma once

#include <algorithm>
#include <array>
#include <navkiln/mesh_point.hpp>
#include <random>

namespace navkiln {

// The standard fixes the engine's numbers, but not those of its distributions.
inline double fraction_from(std::mt19937_64& engine) {
  return static_cast<double>(engine() >> 11) * 0x1p-53;
}

// Draws points from convex rings, uniformly by their ground area.
class AreaSampler {
 public:
  AreaSampler(std::uint64_t seed, Memory* memory) : engine_(seed), triangles_(memory) {}

  [[nodiscard]] bool empty() const { return triangles_.empty(); }

  void add(PolygonId polygon, const Array<Vec3>& ring) {
    for (std::size_t i = 2; i < ring.size(); ++i) {
      const double size = turn(ring[0], ring[i - 1], ring[i]);
      if (size <= 0) continue;
      total_ += size;
      triangles_.push_back({total_, polygon, {ring[0], ring[i - 1], ring[i]}});
    }
  }

  // Its height is not set.
  MeshPoint draw() {
    const double share = fraction() * total_;
    const WeightedTriangle& chosen =
        *std::partition_point(triangles_.begin(), triangles_.end() - 1,
                              [&](const WeightedTriangle& each) { return each.up_to <= share; });
    const auto& [a, b, c] = chosen.corners;
    const double from_a = std::sqrt(fraction());
    return {lerp(a, lerp(b, c, fraction()), from_a), chosen.polygon};
  }

 private:
  struct WeightedTriangle {
    double up_to = 0;  // the size of this triangle and all before it
    PolygonId polygon;
    std::array<Vec3, 3> corners;
  };

  double fraction() { return fraction_from(engine_); }

  std::mt19937_64 engine_;
  Array<WeightedTriangle> triangles_;
  double total_ = 0;
};

}  // namespace navkiln
