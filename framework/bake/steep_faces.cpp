#include "steep_faces.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "panel_sweep.hpp"

namespace navkiln {
namespace {

constexpr Slope least_slope = 5000;

// A plane, in whole steps.
struct Plane {
  std::int64_t offset = 0;
  std::int16_t x = 0;  // of its normal
  std::int16_t y = 0;
  std::int16_t z = 0;

  auto operator<=>(const Plane&) const = default;
};

// Fine enough to part the sides of a round tower, and coarse enough to hide a file's rounding.
constexpr double normal_steps = 4096;

std::int64_t nearest_whole(double value) {
  return static_cast<std::int64_t>(value + std::copysign(0.5, value));
}

Plane plane_of(Vec3 normal, Vec3 point, double steps_per_unit) {
  const Vec3 unit = normal * (1 / std::max(std::abs(normal.x), std::abs(normal.z)));
  const auto steps = [](double value) {
    return static_cast<std::int16_t>(nearest_whole(value * normal_steps));
  };
  return {nearest_whole(dot(unit, point) * steps_per_unit), steps(unit.x), steps(unit.y),
          steps(unit.z)};
}

// The steep triangles, as a linked list for each plane.
class PlaneLists {
 public:
  static constexpr std::uint32_t none = UINT32_MAX;

  struct List {
    Plane plane;
    std::uint32_t first = none;
  };

  explicit PlaneLists(std::size_t triangles) : next_(triangles), slots_(1024, none) {}

  void add(const Plane& plane, std::uint32_t triangle) {
    std::uint32_t& slot = slot_of(plane);
    if (slot == none) {
      slot = static_cast<std::uint32_t>(lists_.size());
      lists_.push_back({plane});
    }
    next_[triangle] = std::exchange(lists_[slot].first, triangle);
    if (4 * lists_.size() < slots_.size()) return;
    slots_.assign(4 * slots_.size(), none);
    for (std::uint32_t i = 0; i < lists_.size(); ++i) slot_of(lists_[i].plane) = i;
  }

  // Nothing may be added afterwards.
  const std::vector<List>& sorted() {
    std::ranges::sort(lists_, {}, &List::plane);
    return lists_;
  }

  [[nodiscard]] std::uint32_t after(std::uint32_t triangle) const { return next_[triangle]; }

 private:
  std::uint32_t& slot_of(const Plane& plane) {
    auto hash = static_cast<std::uint64_t>(plane.offset);
    for (const std::int16_t part : {plane.x, plane.y, plane.z}) {
      hash = std::rotl(hash, 16) ^ static_cast<std::uint16_t>(part);
    }
    std::size_t slot =
        hash * 0x9E3779B97F4A7C15 >> std::countl_zero<std::uint64_t>(slots_.size() - 1);
    while (slots_[slot] != none && lists_[slots_[slot]].plane != plane) {
      slot = (slot + 1) & (slots_.size() - 1);
    }
    return slots_[slot];
  }

  std::vector<std::uint32_t> next_;
  std::vector<std::uint32_t> slots_;  // open addressing, by the plane's hash
  std::vector<List> lists_;
};

// The order in which steep triangles come is random, so they are picked without a branch.
std::vector<std::uint32_t> steep_triangles(const TileFaces& faces) {
  std::vector<std::uint32_t> steep(faces.triangles.size());
  std::size_t count = 0;
  for (const std::uint32_t triangle : faces.triangles) {
    steep[count] = triangle;
    count += tilt_of(faces.level->facings[triangle].slope) > least_slope ? 1 : 0;
  }
  steep.resize(count);
  return steep;
}

}  // namespace

void add_steep_faces(const TileFaces& faces, double tolerance, WallPanels& walls) {
  const Scene& scene = faces.level->scene;
  const std::vector<std::uint32_t> steep = steep_triangles(faces);
  if (steep.empty()) return;
  PlaneLists planes(steep.size());
  const double steps_per_unit = 1 / tolerance;
  for (std::uint32_t index = 0; index < steep.size(); ++index) {
    const SceneTriangle& triangle = scene.triangles[steep[index]];
    const Vec3 corner = scene.vertices[triangle.vertices[0]] - walls.origin;
    planes.add(plane_of(normal_of(scene, triangle), corner, steps_per_unit), index);
  }

  PanelSweep sweep(scene.vertices, tolerance, walls);
  for (const auto& [plane, first] : planes.sorted()) {
    for (std::uint32_t index = first; index != PlaneLists::none; index = planes.after(index)) {
      sweep.add(scene.triangles[steep[index]]);
    }
    sweep.finish({1.0 * plane.x, 0, 1.0 * plane.z});
  }
}

}  // namespace navkiln
