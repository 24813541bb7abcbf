#include "overlay.hpp"

#include <algorithm>
#include <navkiln/kit/geometry.hpp>
#include <numeric>

namespace navkiln {
namespace {

using Ring = std::vector<Vec3>;

Ring ring_of(const NavMesh& mesh, PolygonId polygon) {
  Ring ring;
  for (const CornerId edge : mesh.polygons[polygon].corners) ring.push_back(mesh.start(edge));
  return ring;
}

Vec3 middle_of(const Ring& ring) {
  return std::accumulate(ring.begin(), ring.end(), Vec3()) * (1 / static_cast<double>(ring.size()));
}

// The part of `ring` that is inside `cutter`. The rest is added to `outside`, in convex pieces.
Ring cut(Ring ring, const Ring& cutter, std::vector<Ring>* outside = nullptr) {
  Ring spare;
  for (std::size_t i = 0; i < cutter.size() && !ring.empty(); ++i) {
    const auto left = [&](Vec3 point) {
      return turn(cutter[i], cutter[(i + 1) % cutter.size()], point);
    };
    if (outside != nullptr) kit::clip(outside->emplace_back(ring), spare, left);
    kit::clip(ring, spare, [&](Vec3 point) { return -left(point); });
  }
  return ring;
}

class Overlay {
 public:
  Overlay(const MeshIndex& before, const MeshIndex& after)
      : before_(before),
        after_(after),
        old_(*before.mesh().original),
        new_(*after.mesh().original),
        rounding_(
            std::max(2 * std::max(old_.height_tolerance, new_.height_tolerance), after.epsilon()) *
            1.001),
        storey_(std::max(new_.agent.height / 2, rounding_)),
        speck_(std::pow(new_.grid.cell / 1024, 2)),
        partners_(new_.polygons.size()) {}

  std::vector<Fragment> fragments() && {
    for (const PolygonId polygon : old_.polygons.ids()) {
      const Ring ring = ring_of(old_, polygon);
      add_rest({.before = polygon}, ring, add_overlaps(polygon, ring), new_, before_);
    }
    for (const PolygonId polygon : new_.polygons.ids()) {
      add_rest({.after = polygon}, ring_of(new_, polygon), partners_[polygon], old_, after_);
    }
    return std::move(fragments_);
  }

 private:
  [[nodiscard]] bool has_area(const Ring& ring) const {
    return ring.size() >= 3 && kit::signed_area(ring) > speck_;
  }

  [[nodiscard]] bool differ(PolygonId before, PolygonId after) const {
    const auto lacks = [](const NavMesh& one, PolygonId own, const NavMesh& other,
                          PolygonId theirs) {
      return std::ranges::any_of(one.attributes, [&](const auto& attribute) {
        const auto found = other.attributes.find(attribute.first);
        return attribute.second[own] !=
               (found != other.attributes.end() ? found->second[theirs] : 0);
      });
    };
    return old_.area_name(before) != new_.area_name(after) ||
           old_.tags(before) != new_.tags(after) || lacks(old_, before, new_, after) ||
           lacks(new_, after, old_, before);
  }

  [[nodiscard]] double rise_at(Vec3 point, PolygonId before, PolygonId after) const {
    return std::abs(after_.height(after, point) - before_.height(before, point));
  }

  // Both details are flat between their points.
  [[nodiscard]] bool has_moved(const Ring& shared, PolygonId before, PolygonId after) const {
    Ring points = shared;
    for (const auto& [mesh, polygon] : {std::pair(&old_, before), std::pair(&new_, after)}) {
      for (const TriangleId triangle : mesh->surface.of_polygon[polygon]) {
        std::ranges::copy_if(mesh->surface.corners(triangle), std::back_inserter(points),
                             [&](Vec3 point) { return kit::encloses(shared, point); });
      }
    }
    return std::ranges::any_of(
        points, [&](Vec3 point) { return rise_at(point, before, after) > rounding_; });
  }

  // Gives the new polygons that it overlaps.
  std::vector<PolygonId> add_overlaps(PolygonId polygon, const Ring& ring) {
    Array<PolygonId> near;
    after_.list_polygons(kit::bounds_of(ring).grown({0, storey_, 0}), near);
    const auto same =
        std::ranges::find(near, ring, [&](PolygonId other) { return ring_of(new_, other); });
    const bool is_kept = same != near.end();
    if (is_kept) near = {*same};

    std::vector<PolygonId> overlapped;
    for (const PolygonId other : near) {
      Ring shared = is_kept ? ring : cut(ring, ring_of(new_, other));
      if (!is_kept && !has_area(shared)) continue;
      if (rise_at(middle_of(shared), polygon, other) > storey_) continue;
      const bool has_changed = has_moved(shared, polygon, other) || differ(polygon, other);
      overlapped.push_back(other);
      partners_[other].push_back(polygon);
      add({polygon, other, std::move(shared), 0, has_changed}, after_, other);
    }
    return overlapped;
  }

  // What none of the other mesh's polygons covers of `ring`.
  void add_rest(const Fragment& owner, const Ring& ring, const std::vector<PolygonId>& cutters,
                const NavMesh& other, const MeshIndex& own) {
    std::vector<Ring> rest{ring};
    for (const PolygonId polygon : cutters) {
      const Ring cutter = ring_of(other, polygon);
      if (cutter == ring) return;
      std::vector<Ring> outside;
      for (Ring& piece : rest) {
        if (has_area(cut(piece, cutter))) {
          cut(std::move(piece), cutter, &outside);
        } else {
          outside.push_back(std::move(piece));
        }
      }
      std::erase_if(outside, [&](const Ring& piece) { return !has_area(piece); });
      rest = std::move(outside);
    }
    for (Ring& piece : rest) {
      add({owner.before, owner.after, std::move(piece)}, own,
          owner.before.valid() ? owner.before : owner.after);
    }
  }

  void add(Fragment fragment, const MeshIndex& mesh, PolygonId polygon) {
    for (Vec3& corner : fragment.ring) corner.y = mesh.height(polygon, corner);
    fragment.area = kit::signed_area(fragment.ring);
    fragments_.push_back(std::move(fragment));
  }

  const MeshIndex& before_;
  const MeshIndex& after_;
  const NavMesh& old_;
  const NavMesh& new_;
  double rounding_;                                    // of both meshes' heights together
  double storey_;                                      // floors farther apart are not the same one
  double speck_;                                       // an area that is only rounding
  Table<PolygonId, std::vector<PolygonId>> partners_;  // of the new polygons
  std::vector<Fragment> fragments_;
};

}  // namespace

std::vector<Fragment> overlay(const MeshIndex& before, const MeshIndex& after) {
  return Overlay(before, after).fragments();
}

}  // namespace navkiln
