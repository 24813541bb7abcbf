#include "tile_data.hpp"

namespace navkiln::detour {

TileData::TileData(kit::ByteReader file, bool wide_references, const std::string& name)
    : header(kit::ByteReader(file).read<TileHeader>("a tile's header")), start_(file) {
  if (header.mark != TileHeader{}.mark) start_.fail("a tile does not start with \"VAND\"");
  if (header.version != TileHeader{}.version) {
    start_.fail("a tile has version " + std::to_string(header.version) + ", and only 7 is read");
  }
  file.take(sizeof(TileHeader), "a tile's header");
  vertices = file.read<Float3>(header.vertices, "a tile's vertices");
  polygons = file.read<PolygonRecord>(header.polygons, "a tile's polygons");
  file.take(header.joints * joint_size(wide_references), "a tile's links");
  details_ = file.read<DetailRecord>(header.details, "a tile's detail");
  detail_points_ = file.read<Float3>(header.detail_points, "a tile's detail");
  detail_triangles_ = file.read<TriangleRecord>(header.detail_triangles, "a tile's detail");
  tree = file.read<TreeNode>(header.tree_nodes, "a tile's tree");
  links = file.read<LinkRecord>(header.links, "a tile's off-mesh connections");
  if (file.left() > 0) start_.fail(name + " is longer than its counts say");
}

std::vector<Vec3> TileData::ring(std::size_t polygon) const {
  const PolygonRecord& record = at(polygons, polygon);
  if (record.corners < 3 || record.corners > most_corners) {
    start_.fail("a polygon of this tile has " + std::to_string(record.corners) + " corners");
  }
  std::vector<Vec3> points;
  points.reserve(record.corners);
  for (std::size_t i = 0; i < record.corners; ++i) {
    points.push_back(point(at(vertices, record.vertices[i])));
  }
  return points;
}

std::vector<std::array<Vec3, 3>> TileData::detail(std::size_t polygon) const {
  if (details_.empty()) return {};
  const DetailRecord& record = at(details_, polygon);
  std::vector<Vec3> points = ring(polygon);
  for (std::size_t i = 0; i < record.points; ++i) {
    points.push_back(point(at(detail_points_, record.first_point + i)));
  }
  std::vector<std::array<Vec3, 3>> triangles;
  for (std::size_t i = 0; i < record.triangles; ++i) {
    const auto [a, b, c] = at(detail_triangles_, record.first_triangle + i).corners;
    triangles.push_back({at(points, a), at(points, b), at(points, c)});
  }
  return triangles;
}

Vec3 TileData::point(Float3 stored) const {
  if (!is_finite(widen(stored))) start_.fail("a number in this tile is not finite");
  return widen(stored);
}

}  // namespace navkiln::detour
