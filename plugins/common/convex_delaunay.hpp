#pragma once

#include <array>
#include <cstdint>
#include <navkiln/geometry.hpp>
#include <navkiln/surface.hpp>
#include <span>

namespace navkiln::kit {

// The Delaunay triangulation of a convex ring, which takes more points inside by flipping edges.
class ConvexDelaunay {
 public:
  explicit ConvexDelaunay(Memory* memory)
      : points_(memory), edges_(memory), changed_(memory), open_(memory) {}

  // Starts again. The ring is counter-clockwise, and may have straight corners.
  void reset(std::span<const Vec3> ring);

  // Adds a point that lies in or on a triangle, and not on the ring.
  void insert(Vec3 point, std::uint32_t triangle);

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(edges_.size() / 3); }
  [[nodiscard]] std::array<Vec3, 3> corners(std::uint32_t triangle) const {
    return {start(3 * triangle), start(3 * triangle + 1), start(3 * triangle + 2)};
  }

  // The triangles that the last `insert` made or changed.
  [[nodiscard]] const Array<std::uint32_t>& changed() const { return changed_; }

  // Appends the triangles as one polygon's.
  void add_to(Surface& surface) const;

 private:
  static constexpr std::uint32_t none = UINT32_MAX;

  // Triangle t has the edges 3t, 3t + 1 and 3t + 2.
  struct Edge {
    std::uint32_t point = 0;  // where it starts
    std::uint32_t twin = none;
  };

  [[nodiscard]] Vec3 start(std::uint32_t edge) const { return points_[edges_[edge].point]; }
  [[nodiscard]] std::uint32_t widest_angle(std::uint32_t first, std::uint32_t last) const;
  std::uint32_t add_triangle();
  void write(std::uint32_t triangle, Edge a, Edge b, Edge c);
  void flip_if_needed(std::uint32_t triangle);

  Array<Vec3> points_;
  Array<Edge> edges_;
  Array<std::uint32_t> changed_;
  Array<std::uint32_t> open_;
};

}  // namespace navkiln::kit
