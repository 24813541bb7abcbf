#pragma once

#include <algorithm>
#include <navkiln/mesh_view.hpp>
#include <optional>
#include <utility>
#include <vector>

#include "pivots.hpp"

namespace navkiln::polyanya {

// The lines of sight from one point that leave a polygon through one portal.
struct Beam {
  kit::Cone cone;
  CornerId portal;
};

// A vertex in plain view.
struct Sighting {
  PolygonId polygon;
  CornerId corner;
  kit::Vec2 offset;   // from the eye
  kit::Vec2 heading;  // the same, or the ray that it lies on but for rounding
};

// Lists that are used again, so that looking allocates nothing.
struct SightMemory {
  std::vector<Beam> beams;          // that have left a polygon, and are yet to cross the next
  std::vector<PolygonId> touching;  // the eye
};

// Follows what can be seen from one point, a polygon at a time. Beams only cross portals, so they
// keep to their storey and stay out of pinch vertices. A `Viewer` is told what they meet:
//
//   void see(const Sighting&);
//   void light(PolygonId, const Cone&);  the part of a polygon that is in view
//
// A vertex within rounding of a beam's side is seen, but does not split the beam. So no beam is a
// sliver, and none leaves a gap beside the next.
template <class Viewer>
class Sight {
 public:
  Sight(const MeshView& mesh, double epsilon, kit::Vec2 eye, Viewer& viewer, SightMemory& memory)
      : mesh_(mesh), rounding_(epsilon / 2), eye_(eye), viewer_(viewer), memory_(memory) {}

  // Takes a beam over the polygon behind its portal. Like each look, it leaves the beams that go on
  // in the memory.
  void pass_through(const Beam& beam) const {
    const Corner& portal = mesh_.corners[beam.portal];
    const PolygonId polygon = portal.neighbour;
    const IdRange<CornerId> ring = mesh_.polygons[polygon].corners;
    viewer_.light(polygon, beam.cone);
    const kit::Vec2 left = beam.cone.left;
    const double left_slack = kit::cross_tolerance(left, rounding_);
    kit::Vec2 right = beam.cone.right;
    double right_slack = kit::cross_tolerance(right, rounding_);

    CornerId edge = ring.after(portal.twin);
    for (CornerId next = ring.after(edge); next != portal.twin;
         edge = next, next = ring.after(next)) {
      const kit::Vec2 end = end_of(edge);
      const double from_right = kit::cross(right, end);
      if (from_right <= right_slack) {
        if (from_right >= -right_slack) graze({polygon, next, end, right});
        continue;
      }
      const double from_left = kit::cross(left, end);
      if (from_left >= -left_slack) {
        if (from_left <= left_slack) graze_along(polygon, next, left, portal.twin);
        break;
      }
      viewer_.see({polygon, next, end, end});
      pass(edge, {right, end});
      right = end;
      right_slack = kit::cross_tolerance(right, rounding_);
    }
    pass(edge, {right, left});
  }

  // Follows the beams in the memory until they have all met walls.
  void cross_all() const {
    while (!memory_.beams.empty()) {
      const Beam beam = memory_.beams.back();
      memory_.beams.pop_back();
      pass_through(beam);
    }
  }

  // Looks all round from an eye in a polygon. On a portal or a vertex it is in several.
  void look_from(PolygonId first) const {
    std::vector<PolygonId>& touching = memory_.touching;
    const Vec3 eye{eye_.x, 0, eye_.z};
    touching.assign(1, first);
    for (std::size_t i = 0; i < touching.size(); ++i) {
      const PolygonId polygon = touching[i];
      viewer_.light(polygon, {});
      for (const CornerId edge : mesh_.polygons[polygon].corners) {
        const kit::Cone cone{start_of(edge), end_of(edge)};
        viewer_.see({polygon, edge, cone.right, cone.right});
        const PolygonId next = mesh_.corners[edge].neighbour;
        if (!next.valid()) continue;
        const Vec3 nearest = nearest_on_segment(eye, mesh_.start(edge), mesh_.end(edge));
        if (ground_distance(eye, nearest) > 2 * rounding_) {
          pass_if_open(edge, cone);
        } else if (std::find(touching.begin(), touching.end(), next) == touching.end()) {
          touching.push_back(next);
        }
      }
    }
  }

  // Looks where a taut path can go on from the pivot at the eye: between its heading and the wall
  // that it turns towards. Where the two are one, it can go on to that wall's end, which the beam
  // that grazed the pivot may just miss.
  void look_into_shadow(const Pivot& pivot, kit::Vec2 heading) const {
    if (pivot.is_slit()) {
      look_round(pivot, std::nullopt, std::nullopt);
    } else if (kit::cross(heading, pivot.inward()) < 0) {
      if (is_left_of(heading * -1, pivot.first_wall)) {
        look_round(pivot, std::nullopt, heading);
      } else if (is_on(heading, pivot.first_wall)) {
        const CornerId end = mesh_.polygons[pivot.polygon].corners.after(pivot.corner);
        viewer_.see({pivot.polygon, end, pivot.first_wall, heading});
      }
    } else if (is_left_of(heading, pivot.last_wall)) {
      look_round(pivot, heading, std::nullopt);
    } else if (is_on(heading, pivot.last_wall)) {
      Sighting end{.offset = pivot.last_wall, .heading = heading};
      for_each_in_fan(mesh_, pivot.polygon, pivot.corner, [&](PolygonId polygon, CornerId corner) {
        end.polygon = polygon;
        end.corner = mesh_.polygons[polygon].corners.before(corner);
      });
      viewer_.see(end);
    }
  }

  // Looks round the pivot at the eye: counter-clockwise from the direction `from` until `until`.
  // Where one is not given, a wall takes its place.
  void look_round(const Pivot& pivot, std::optional<kit::Vec2> from,
                  std::optional<kit::Vec2> until) const {
    PolygonId polygon = pivot.polygon;
    for (CornerId corner = pivot.corner; corner.valid();) {
      if (!look_from_corner(polygon, corner, from, until)) return;
      const Corner& spoke = mesh_.corners[mesh_.polygons[polygon].corners.before(corner)];
      polygon = spoke.neighbour;
      corner = spoke.twin;
    }
  }

 private:
  [[nodiscard]] kit::Vec2 start_of(CornerId edge) const {
    return kit::on_ground(mesh_.start(edge)) - eye_;
  }
  [[nodiscard]] kit::Vec2 end_of(CornerId edge) const {
    return kit::on_ground(mesh_.end(edge)) - eye_;
  }

  [[nodiscard]] bool is_left_of(kit::Vec2 ray, kit::Vec2 offset) const {
    return kit::cross(ray, offset) > kit::cross_tolerance(ray, rounding_);
  }
  [[nodiscard]] bool is_on(kit::Vec2 ray, kit::Vec2 offset) const {
    return std::abs(kit::cross(ray, offset)) <= kit::cross_tolerance(ray, rounding_) &&
           kit::dot(ray, offset) > 0;
  }

  // Whether an edge crosses a ray from its right, or starts on it, and ends to its left.
  [[nodiscard]] bool leaves(kit::Vec2 ray, const kit::Cone& edge) const {
    return !is_left_of(ray, edge.right) && is_left_of(ray, edge.left) &&
           (kit::dot(ray, edge.right) > 0 || kit::dot(ray, edge.left) > 0);
  }

  void graze(const Sighting& sighting) const {
    if (kit::dot(sighting.heading, sighting.offset) > 0) viewer_.see(sighting);
  }

  // Sees the corners that lie on a ray, from `corner` until `last`.
  void graze_along(PolygonId polygon, CornerId corner, kit::Vec2 ray, CornerId last) const {
    for (; corner != last && is_on(ray, start_of(corner));
         corner = mesh_.polygons[polygon].corners.after(corner)) {
      viewer_.see({polygon, corner, start_of(corner), ray});
    }
  }

  void pass(CornerId edge, const kit::Cone& cone) const {
    if (mesh_.corners[edge].twin.valid()) memory_.beams.push_back({cone, edge});
  }

  // Either end may be the near one, and a hair's breadth there is a wide gap farther on.
  void pass_if_open(CornerId edge, const kit::Cone& cone) const {
    const kit::Vec2 end = end_of(edge);
    if (is_left_of(cone.right, end) || is_left_of(end * -1, cone.right)) pass(edge, cone);
  }

  // One polygon's share of `look_round`. It clears `from` on getting there, and is false on getting
  // to `until`.
  bool look_from_corner(PolygonId polygon, CornerId corner, std::optional<kit::Vec2>& from,
                        const std::optional<kit::Vec2>& until) const {
    const IdRange<CornerId> ring = mesh_.polygons[polygon].corners;
    std::optional<kit::Cone> lit;
    bool goes_on = true;
    for (CornerId edge = ring.after(corner); goes_on && edge != ring.before(corner);
         edge = ring.after(edge)) {
      const kit::Cone whole{start_of(edge), end_of(edge)};
      kit::Cone cone = whole;
      if (from) {
        if (is_on(*from, whole.right)) viewer_.see({polygon, edge, whole.right, *from});
        if (!leaves(*from, whole)) continue;
        cone.right = *std::exchange(from, std::nullopt);
      } else if (!lit) {
        viewer_.see({polygon, edge, whole.right, whole.right});
      }
      if (until && leaves(*until, whole)) {
        cone.left = *until;
        goes_on = false;
      } else {
        viewer_.see({polygon, ring.after(edge), whole.left, whole.left});
      }
      if (goes_on || !is_on(*until, whole.right)) pass_if_open(edge, cone);
      lit = kit::Cone{lit ? lit->right : cone.right, cone.left};
    }
    if (lit) viewer_.light(polygon, *lit);
    return goes_on;
  }

  const MeshView& mesh_;
  double rounding_;
  kit::Vec2 eye_;
  Viewer& viewer_;
  SightMemory& memory_;
};

}  // namespace navkiln::polyanya
