#pragma once

#include <cstddef>
#include <navkiln/kit/geometry/ear_clipping.hpp>
#include <navkiln/scene.hpp>
#include <span>

namespace navkiln::kit {

// Adds faces to a scene as triangles of the same winding: a fan if the face is convex, and else by
// clipping ears. A face need not be flat, and may have spikes or cross itself.
class FaceCutter {
 public:
  explicit FaceCutter(Scene& scene) : scene_(scene) {}

  void add(std::span<const VertexId> corners, PartId part) {
    const auto add_triangle = [&](VertexId a, VertexId b, VertexId c) {
      scene_.triangles.push_back({{a, b, c}, part});
    };
    if (corners.size() == 3) return add_triangle(corners[0], corners[1], corners[2]);
    face_ = corners;
    const Vec3 normal = mean_normal();
    if (normal == Vec3{} || is_convex(normal)) {
      for (std::size_t i = 2; i < face_.size(); ++i) add_triangle(face_[0], face_[i - 1], face_[i]);
      return;
    }
    LinkedRing ring = seen_along(normal);
    EarClipper(ring, std::pmr::get_default_resource()).cover(add_triangle);
  }

 private:
  [[nodiscard]] Vec3 edge(VertexId from, VertexId to) const {
    return scene_.vertices[to] - scene_.vertices[from];
  }

  [[nodiscard]] Vec3 mean_normal() const {
    Vec3 normal;
    for (std::size_t i = 2; i < face_.size(); ++i) {
      normal = normal + cross(edge(face_[0], face_[i - 1]), edge(face_[0], face_[i]));
    }
    return normal;
  }

  [[nodiscard]] bool is_convex(Vec3 normal) const {
    const std::size_t size = face_.size();
    for (std::size_t i = 0; i < size; ++i) {
      const Vec3 in = edge(face_[i], face_[(i + 1) % size]);
      const Vec3 out = edge(face_[(i + 1) % size], face_[(i + 2) % size]);
      // A spike or a repeated corner would hide which way the outline bends there.
      const double bend = dot(cross(in, out), normal);
      if (bend < 0 || (bend == 0 && dot(in, out) <= 0)) return false;
    }
    return true;
  }

  // Projects along the axis that is nearest to the normal, which rounds nothing.
  [[nodiscard]] LinkedRing seen_along(Vec3 normal) const {
    const Vec3 size{std::abs(normal.x), std::abs(normal.y), std::abs(normal.z)};
    const auto upright = [&](Vec3 v) -> Vec3 {
      if (size.y >= size.x && size.y >= size.z) return v;
      return size.x >= size.z ? Vec3{v.z, v.x, v.y} : Vec3{v.y, v.z, v.x};
    };
    const double mirror = upright(normal).y < 0 ? -1 : 1;
    const IdRange<RingNodeId> nodes{RingNodeId(0), RingNodeId(face_.size())};
    LinkedRing ring;
    for (const RingNodeId node : nodes) {
      const Vec3 point = upright(edge(face_[0], face_[node.value]));
      ring.add({{mirror * point.x, 0, point.z},
                face_[node.value],
                nodes.before(node),
                nodes.after(node)});
    }
    return ring;
  }

  Scene& scene_;
  std::span<const VertexId> face_;
};

}  // namespace navkiln::kit
