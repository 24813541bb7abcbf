#pragma once

#include <gmock/gmock.h>

#include <navkiln/mesh_set.hpp>

#include "editor.hpp"
#include "support/meshes.hpp"
#include "support/plugins.hpp"

namespace navkiln::test {

inline Volume prism(std::string name, std::vector<Vec3> outline, double bottom = 0,
                    double top = 1) {
  return {.name = std::move(name), .outline = std::move(outline), .bottom = bottom, .top = top};
}

inline Volume box(std::string name, double x0, double z0, double x1, double z1, double bottom = 0,
                  double top = 1) {
  return prism(std::move(name), rectangle(x0, z0, x1, z1).corners, bottom, top);
}

inline Volume barrel(std::string name, Vec3 base, double radius) {
  return {.name = std::move(name),
          .outline = {base},
          .radius = radius,
          .bottom = base.y,
          .top = base.y + 1.2};
}

inline Volume marked(Volume volume, std::string area) {
  volume.area = std::move(area);
  return volume;
}

// Level squares of that size, from the origin.
inline NavMesh squares(int columns, int rows, double size) {
  std::vector<PolygonSketch> polygons;
  for (int i = 0; i < columns * rows; ++i) {
    const auto [row, column] = std::div(i, columns);
    polygons.push_back(rectangle(column * size, row * size, (column + 1) * size, (row + 1) * size));
  }
  return mesh_of(polygons);
}

// A mesh, and its newest version.
struct Edited {
  explicit Edited(NavMesh mesh, const std::string& partition = "ear-clipping",
                  const std::string& merge = "longest-edge")
      : editor(std::make_shared<const NavMesh>(std::move(mesh)), {2, 4},
               load_plugin<Partition>(partition), load_plugin<Merge>(merge)) {}

  Editor editor;
  std::shared_ptr<const MeshVersion> version = editor.original();

  void apply(const std::vector<Edit>& edits) { version = editor.apply(*version, edits); }

  [[nodiscard]] std::vector<std::string> faults() const {
    return validate(version->flatten().mesh);
  }
  [[nodiscard]] MeshSummary summary() const { return summarize(version->flatten().mesh); }

  [[nodiscard]] std::optional<MeshPoint> at(Vec3 point) const {
    return version->nearest(point, {0, 0.3}, nullptr);
  }
  [[nodiscard]] std::string area_at(Vec3 point) const {
    return at(point) ? version->mesh().area_name(at(point)->polygon) : "nothing";
  }
  [[nodiscard]] bool connects(Vec3 from, Vec3 to) const {
    return version->island(at(from).value().polygon) == version->island(at(to).value().polygon);
  }
};

}  // namespace navkiln::test
