#include "conversions.hpp"

#include <fmt/format.h>

#include <navkiln/error.hpp>

#include "encoding.hpp"

namespace navkiln::python {
namespace {

template <class Lengths>
std::string shape_text(const Lengths& lengths) {
  std::vector<std::string> words;
  words.reserve(lengths.size());
  for (const py::ssize_t length : lengths)
    words.push_back(length < 0 ? "n" : std::to_string(length));
  return fmt::format("({}{})", fmt::join(words, ", "), words.size() == 1 ? "," : "");
}

py::dict surface_of(const NavMesh& mesh, Frame frame) {
  const Surface& surface = mesh.surface;
  const auto corners = [](const auto& ids) { return row_of(ids); };
  return py::dict("vertices"_a = array_of(surface.points, frame),
                  "triangles"_a = rows_of(surface.triangles, corners),
                  "triangle_ranges"_a = rows_of(surface.of_polygon, range_of<TriangleId>));
}

py::dict dict_of(const Link& link, Frame frame) {
  return py::dict("start"_a = array_of(frame.to_level(link.from)),
                  "end"_a = array_of(frame.to_level(link.to)), "both_ways"_a = link.both_ways,
                  "cost"_a = link.cost, "blockable"_a = link.blockable, "name"_a = link.name,
                  "area"_a = link.area, "tags"_a = py::frozenset(py::cast(link.tags)),
                  "user_id"_a = link.user_id);
}

}  // namespace

py::array_t<double> array_of(Vec3 point) { return py::array_t<double>(3, row_of(point).data()); }

py::array_t<double> array_of(std::span<const Vec3> points, Frame frame) {
  return rows_of(points, [frame](Vec3 point) { return row_of(frame.to_level(point)); });
}

py::tuple tuple_of(const MeshPoint& point) {
  return py::make_tuple(array_of(point.position), number_of(point.polygon));
}

py::tuple tuple_of(const Agent& agent) {
  return py::make_tuple(agent.name, agent.radius, agent.height, agent.climb, agent.slope);
}

py::dict arrays_of(const NavMesh& mesh, Frame frame) {
  const auto of_corners = [&](auto member) {
    return column_of<std::int32_t>(mesh.corners,
                                   [&](const Corner& corner) { return number_of(corner.*member); });
  };
  py::dict attributes;
  for (const auto& [name, values] : mesh.attributes) {
    attributes[py::str(name)] = column_of<double>(values, std::identity());
  }
  py::list links;
  for (const Link& link : mesh.links) links.append(dict_of(link, frame));
  std::vector<Tags> area_tags = mesh.area_tags;
  area_tags.resize(mesh.area_names.size());
  return py::dict(
      "agent"_a = tuple_of(mesh.agent), "vertices"_a = array_of(mesh.vertices, frame),
      "corners"_a = of_corners(&Corner::vertex),
      "next_vertices"_a = of_corners(&Corner::next_vertex),
      "neighbours"_a = of_corners(&Corner::neighbour), "twins"_a = of_corners(&Corner::twin),
      "corner_ranges"_a =
          rows_of(mesh.polygons, [](const Polygon& polygon) { return range_of(polygon.corners); }),
      "islands"_a = column_of<std::int32_t>(
          mesh.polygons, [](const Polygon& polygon) { return number_of(polygon.island); }),
      "areas"_a = column_of<std::uint8_t>(mesh.polygons, &Polygon::area),
      "area_names"_a = mesh.area_names, "area_tags"_a = area_tags, "attributes"_a = attributes,
      "links"_a = links, "surface"_a = surface_of(mesh, frame));
}

py::list texts_of(std::span<const std::string> texts) {
  py::list list;
  for (const std::string& text : texts) list.append(valid_utf8(text));
  return list;
}

const char* up_of(Frame frame) { return frame.up == Frame::Up::y ? "y" : "z"; }

Frame frame_of(const std::string& up) {
  if (up == "y" || up == "z") return {up == "y" ? Frame::Up::y : Frame::Up::z};
  throw Error(fmt::format("the up axis is \"{}\"", up), R"(give "y" or "z")");
}

void require_shape(const py::array& array, std::initializer_list<py::ssize_t> shape,
                   std::string_view what) {
  const std::span actual(array.shape(), array.ndim());
  const auto fits = [](py::ssize_t length, py::ssize_t wanted) {
    return wanted < 0 || length == wanted;
  };
  if (std::ranges::equal(actual, shape, fits)) return;
  throw Error(fmt::format("{} must have the shape {}, not {}", what, shape_text(shape),
                          shape_text(actual)));
}

std::vector<Vec3> points_of(const Given<double>& rows, std::string_view what) {
  if (rows.size() == 0) return {};
  require_shape(rows, {-1, 3}, what);
  std::vector<Vec3> points(rows.shape(0));
  const double* next = rows.data();
  for (Vec3& point : points) {
    point = {next[0], next[1], next[2]};
    next += 3;
  }
  return points;
}

void refuse_number(std::int64_t number, std::size_t count, std::string_view what) {
  throw Error(
      fmt::format("there is no {} {}: there are {}, which count from 0", what, number, count));
}

}  // namespace navkiln::python
