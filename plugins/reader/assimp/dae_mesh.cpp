#include "dae_mesh.hpp"

#include <fmt/core.h>

#include <span>

#include "common/face_cutter.hpp"
#include "words.hpp"

namespace navkiln::models {

// Some tools repeat ids from mesh to mesh, so the mesh's own come first.
Element DaeMeshes::local(Element mesh, Element input, const char* kind) const {
  const char* url = input.attribute("source").value();
  const Element own = mesh.find_child_by_attribute(kind, "id", url + (url[0] == '#' ? 1 : 0));
  return own ? own : file_.target(input, "source", kind);
}

const std::vector<Vec3>& DaeMeshes::positions_in(Element source) {
  std::vector<Vec3>& positions = positions_[source];
  if (!positions.empty()) return positions;
  const Element accessor = source.child("technique_common").child("accessor");
  if (!accessor) file_.fail(source, "has no <accessor>");
  const Element array =
      local(source, accessor, source.child("int_array") ? "int_array" : "float_array");
  std::vector<double>& numbers = arrays_[array];
  if (numbers.empty()) numbers = file_.numbers(array);

  std::array<std::size_t, 3> columns{0, 1, 2};
  std::size_t column = 0;
  for (const Element param : accessor.children("param")) {
    const std::string_view name = param.attribute("name").value();
    if (name == "X" || name == "Y" || name == "Z") columns[name[0] - 'X'] = column;
    ++column;
  }
  const std::size_t count = file_.whole(accessor, "count", 0);
  const std::size_t offset = file_.whole(accessor, "offset", 0);
  const std::size_t stride = file_.whole(accessor, "stride", 3);
  const std::size_t last_column = std::ranges::max(columns);
  if (last_column >= stride) file_.fail(accessor, "has a stride too short for X, Y and Z");
  if (count > 0 && offset + (count - 1) * stride + last_column >= numbers.size()) {
    file_.fail(accessor, fmt::format("counts {} positions in {} numbers", count, numbers.size()));
  }
  budget_.add_bytes(static_cast<double>(count * sizeof(Vec3)));
  for (std::size_t i = 0; i < count; ++i) {
    const double* row = &numbers[offset + i * stride];
    positions.push_back({row[columns[0]], row[columns[1]], row[columns[2]]});
  }
  return positions;
}

DaeMeshes::Layout DaeMeshes::layout_of(Element mesh, Element primitives) {
  Layout layout;
  for (const Element input : primitives.children("input")) {
    layout.per_corner = std::max(layout.per_corner, file_.whole(input, "offset", 0) + 1);
  }
  const Element vertex = primitives.find_child_by_attribute("input", "semantic", "VERTEX");
  if (!vertex) file_.fail(primitives, "has no input VERTEX");
  layout.offset = file_.whole(vertex, "offset", 0);
  const Element position =
      mesh.child("vertices").find_child_by_attribute("input", "semantic", "POSITION");
  if (!position) file_.fail(mesh, "has no <vertices> with an input POSITION");
  layout.positions = &positions_in(local(mesh, position, "source"));
  return layout;
}

Ring DaeMeshes::corners_in(Element list, const Layout& layout) const {
  const std::vector<double> indices = file_.numbers(list);
  if (indices.size() % layout.per_corner != 0) file_.fail(list, "ends within a corner");
  Ring corners;
  for (std::size_t i = layout.offset; i < indices.size(); i += layout.per_corner) {
    if (!is_index(indices[i], layout.positions->size())) {
      file_.fail(list, fmt::format("names vertex {}, but there are {}", indices[i],
                                   layout.positions->size()));
    }
    corners.push_back((*layout.positions)[static_cast<std::size_t>(indices[i])]);
  }
  return corners;
}

// <triangles> and <polylist> have all their faces in one run of corners.
template <class Add>
void DaeMeshes::read_list(Element primitives, const Layout& layout, const Add& add) const {
  Ring corners;
  for (const Element list : primitives.children("p")) {
    const Ring more = corners_in(list, layout);
    corners.insert(corners.end(), more.begin(), more.end());
  }
  const std::vector<double> sizes = is(primitives, "polylist")
                                        ? file_.numbers(primitives.child("vcount"))
                                        : std::vector<double>(corners.size() / 3, 3);
  if (const auto count = file_.whole(primitives, "count", sizes.size()); count != sizes.size()) {
    file_.fail(primitives, fmt::format("counts {} faces, but has {}", count, sizes.size()));
  }
  std::span<const Vec3> rest = corners;
  for (const double size : sizes) {
    if (!is_index(size, rest.size() + 1)) file_.fail(primitives, "has too few corners");
    add(rest.first(static_cast<std::size_t>(size)));
    rest = rest.subspan(static_cast<std::size_t>(size));
  }
  if (!rest.empty()) file_.fail(primitives, "has corners that belong to no face");
}

// <polygons>, <tristrips> and <trifans> have an element for each.
template <class Add>
void DaeMeshes::read_each(Element primitives, const Layout& layout, const Add& add) const {
  for (const Element list : primitives.children("p")) {
    const Ring corners = corners_in(list, layout);
    if (is(primitives, "polygons")) {
      add(corners);
      continue;
    }
    const bool is_fan = is(primitives, "trifans");
    for (std::size_t i = 0; i + 2 < corners.size(); ++i) {
      const auto [a, b, c] =
          is_fan ? std::array<std::size_t, 3>{0, i + 1, i + 2} : strip_triangle(i);
      add(std::array{corners[a], corners[b], corners[c]});
    }
  }
  for (const Element holed : primitives.children("ph")) {
    std::vector<Ring> holes;
    for (const Element hole : holed.children("h")) holes.push_back(corners_in(hole, layout));
    const std::optional<Ring> ring = join_holes(corners_in(holed.child("p"), layout), holes);
    if (!ring) {
      file_.fail(holed, "has a hole outside its outline", "export the level as triangles");
    }
    add(*ring);
  }
}

Scene DaeMeshes::faces_of(Element mesh, std::vector<std::string>& symbols) {
  Scene faces;
  kit::FaceCutter cutter(faces);
  std::vector<VertexId> corners;
  const auto add = [&](std::span<const Vec3> face) {
    if (face.size() < 3) return;
    budget_.add_triangles(static_cast<double>(face.size() - 2));
    corners.clear();
    for (const Vec3& point : face) corners.push_back(faces.vertices.add(point));
    cutter.add(corners, PartId(symbols.size() - 1));
  };
  for (const Element primitives : mesh) {
    const bool is_list = is(primitives, "triangles") || is(primitives, "polylist");
    if (!is_list && !is(primitives, "polygons") && !is(primitives, "tristrips") &&
        !is(primitives, "trifans")) {
      continue;
    }
    const bool is_empty = !primitives.child("p").first_child() && !primitives.child("ph");
    if (is_empty && file_.whole(primitives, "count", 0) == 0) continue;
    symbols.emplace_back(primitives.attribute("material").value());
    if (is_list) {
      read_list(primitives, layout_of(mesh, primitives), add);
    } else {
      read_each(primitives, layout_of(mesh, primitives), add);
    }
  }
  return faces;
}

}  // namespace navkiln::models
