// Turns a layout into the bytes of Detour's tiles.
#include <algorithm>
#include <navkiln/error.hpp>
#include <optional>
#include <unordered_map>

#include <navkiln/kit/bytes.hpp>
#include "layout.hpp"

namespace navkiln::detour {
namespace {

// Detour's number for the way from a tile to one of the eight round it.
std::uint8_t side_towards(Cell from, Cell to) {
  constexpr std::array<std::uint8_t, 9> sides{5, 6, 7, 4, same_tile, 0, 3, 2, 1};
  return sides.at(3 * (to.second - from.second + 1) + (to.first - from.first + 1));
}

// One polygon's detail in Detour's form: the points start with its corners.
class Detail {
 public:
  std::vector<Vec3> points;
  std::vector<TriangleRecord> triangles;

  Detail(const std::vector<Vec3>& ring, const Triangles& source, double same_point)
      : points(ring), corners_(ring.size()), same_point_(same_point) {
    for (const auto& [a, b, c] : source) {
      if (points.size() > UINT8_MAX) break;
      const std::array corners{index_of(a), index_of(b), index_of(c)};
      if (corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0])
        continue;
      add(corners);
    }
  }

  [[nodiscard]] bool fits() const {
    return points.size() <= UINT8_MAX && triangles.size() <= UINT8_MAX;
  }

  // Detour crashes on detail with no edge on the border, as that of a speck can be.
  [[nodiscard]] bool has_border() const {
    return std::any_of(triangles.begin(), triangles.end(),
                       [](const TriangleRecord& triangle) { return triangle.border_edges != 0; });
  }

  void make_fan() {
    points.resize(corners_);
    triangles.clear();
    for (std::size_t i = 2; i < corners_; ++i) add({0, i - 1, i});
  }

 private:
  void add(std::array<std::size_t, 3> corners) {
    TriangleRecord& triangle = triangles.emplace_back();
    for (std::size_t i = 0; i < 3; ++i) {
      triangle.corners[i] = static_cast<std::uint8_t>(corners[i]);
      if (on_border(points[corners[i]], points[corners[(i + 1) % 3]])) {
        triangle.border_edges |= 1 << (2 * i);
      }
    }
  }

  std::size_t index_of(Vec3 point) {
    for (std::size_t i = 0; i < points.size(); ++i) {
      if (ground_distance(points[i], point) < same_point_) return i;
    }
    points.push_back(point);
    return points.size() - 1;
  }

  [[nodiscard]] bool on_border(Vec3 a, Vec3 b) const {
    for (std::size_t i = 0; i < corners_; ++i) {
      const auto on_edge = [&](Vec3 point) {
        const Vec3 nearest = nearest_on_segment(point, points[i], points[(i + 1) % corners_]);
        return ground_distance(point, nearest) < same_point_;
      };
      if (on_edge(a) && on_edge(b)) return true;
    }
    return false;
  }

  std::size_t corners_;
  double same_point_;
};

// Halves the leaves across their longest side, and lists each node before its subtree.
void build_tree(std::span<TreeNode> leaves, std::vector<TreeNode>& tree) {
  if (leaves.empty()) return;
  TreeNode node = leaves.front();
  for (const TreeNode& leaf : leaves) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      node.low[axis] = std::min(node.low[axis], leaf.low[axis]);
      node.high[axis] = std::max(node.high[axis], leaf.high[axis]);
    }
  }
  if (leaves.size() > 1) node.index = 1 - 2 * static_cast<int>(leaves.size());
  tree.push_back(node);
  if (leaves.size() == 1) return;
  std::size_t longest = 0;
  for (std::size_t axis = 1; axis < 3; ++axis) {
    if (node.high[axis] - node.low[axis] > node.high[longest] - node.low[longest]) longest = axis;
  }
  std::sort(leaves.begin(), leaves.end(), [&](const TreeNode& a, const TreeNode& b) {
    return std::pair(a.low[longest], a.index) < std::pair(b.low[longest], b.index);
  });
  build_tree(leaves.first(leaves.size() / 2), tree);
  build_tree(leaves.subspan(leaves.size() / 2), tree);
}

struct TileEncoder {
  const NavMesh& mesh;
  const Layout& layout;
  const LayoutOptions& options;
  std::span<const Label> labels;
  Cell cell;

  std::unordered_map<std::uint32_t, std::uint16_t> index_of_vertex;
  std::vector<Float3> vertices;
  std::vector<PolygonRecord> polygons;
  std::vector<DetailRecord> details;
  std::vector<Float3> detail_points;
  std::vector<TriangleRecord> detail_triangles;
  std::vector<Bounds> boxes;  // of the polygons that are not links
  std::vector<LinkRecord> links;
  std::size_t joints = 1;

  std::string run(const Layout::Tile& tile) && {
    for (const PieceId piece : tile.pieces) add_polygon(piece);
    for (const Connection& link : tile.links) add_link(link);
    joints += 2 * tile.landings;
    const TileHeader head = header();
    std::string bytes;
    kit::append_bytes(bytes, head);
    kit::append_bytes(bytes, vertices);
    kit::append_bytes(bytes, polygons);
    bytes.append(joints * joint_size(options.wide_references), '\0');
    kit::append_bytes(bytes, details);
    kit::append_bytes(bytes, detail_points);
    kit::append_bytes(bytes, detail_triangles);
    kit::append_bytes(bytes, tree(head));
    kit::append_bytes(bytes, links);
    return bytes;
  }

  void add_polygon(PieceId id) {
    const Piece& piece = layout.pieces.all()[id];
    PolygonRecord& polygon = polygons.emplace_back();
    polygon.corners = piece.ring.size();
    const Label label = labels.empty() ? Label{} : labels[piece.source.value];
    polygon.area = label.area;
    polygon.flags = label.flags;
    std::vector<Vec3> ring;
    for (std::size_t i = 0; i < piece.ring.size(); ++i) {
      ring.push_back(layout.pieces.corner(id, i));
      const auto [known, is_new] =
          index_of_vertex.try_emplace(piece.ring[i].start.value, vertices.size());
      if (is_new) vertices.push_back(narrow(ring.back()));
      polygon.vertices[i] = known->second;
      polygon.neighbours[i] = neighbour_code(layout.placements[id].neighbours[i]);
      // At a tile border, rounding can make Detour join the portal's two fellows as well.
      joints += polygon.neighbours[i] >= other_tile ? 3 : 1;
    }
    add_detail(ring, piece.detail);
  }

  [[nodiscard]] std::uint16_t neighbour_code(PieceId neighbour) const {
    if (!neighbour.valid()) return 0;
    const Layout::Placement& placement = layout.placements[neighbour];
    return placement.cell == cell ? placement.index + 1
                                  : other_tile | side_towards(cell, placement.cell);
  }

  void add_detail(const std::vector<Vec3>& ring, const Triangles& triangles) {
    Detail detail(ring, triangles, std::max(1e-5, 2 * layout.rounding));
    if (!detail.fits() && !options.search_only) {
      throw Error("a polygon's height detail is too dense for Detour's 255 triangles",
                  "bake with a larger tolerance for the detail");
    }
    if (!detail.fits() || !detail.has_border()) detail.make_fan();
    details.push_back({static_cast<std::uint32_t>(detail_points.size()),
                       static_cast<std::uint32_t>(detail_triangles.size()),
                       static_cast<std::uint8_t>(detail.points.size() - ring.size()),
                       static_cast<std::uint8_t>(detail.triangles.size())});
    Bounds& box = boxes.emplace_back();
    for (std::size_t i = 0; i < detail.points.size(); ++i) {
      box.add(widen(narrow(detail.points[i])));
      if (i >= ring.size()) detail_points.push_back(narrow(detail.points[i]));
    }
    if (!is_finite(box.size())) {
      throw Error("a polygon's height detail is beyond the range of Detour's floats",
                  "the mesh is damaged: bake or import it again");
    }
    detail_triangles.insert(detail_triangles.end(), detail.triangles.begin(),
                            detail.triangles.end());
  }

  // The ends are on the mesh, so the radius need only cover rounding. Detour looks at no more than
  // 128 polygons within it.
  void add_link(const Connection& link) {
    links.push_back({.from = narrow(link.from),
                     .to = narrow(link.to),
                     .radius = static_cast<float>(std::max(0.05, 8 * layout.rounding)),
                     .polygon = static_cast<std::uint16_t>(polygons.size()),
                     .both_ways = link.both_ways,
                     .side = side_towards(cell, layout.cell_of(link.to)),
                     .user_id = link.user_id});
    PolygonRecord& polygon = polygons.emplace_back();
    polygon.corners = 2;
    polygon.area = link_polygon | link.label.area;
    polygon.flags = link.label.flags;
    for (std::size_t end = 0; end < 2; ++end) polygon.vertices[end] = vertices.size() + end;
    vertices.insert(vertices.end(), {links.back().from, links.back().to});
    joints += 3;
  }

  [[nodiscard]] TileHeader header() const {
    const auto [x, z] = cell;
    Bounds bounds;
    for (const Bounds& box : boxes) bounds.add(box);
    for (const LinkRecord& link : links) bounds.add(widen(link.from));
    const double y = bounds.empty() ? 0 : bounds.low.y;
    bounds.add(Vec3{layout.along_x.at(x), y, layout.along_z.at(z)});
    bounds.add(Vec3{layout.along_x.at(x + 1), y, layout.along_z.at(z + 1)});
    const Vec3 size = bounds.size();
    const auto count = [](const auto& list) { return static_cast<std::uint32_t>(list.size()); };
    return {
        .x = x,
        .z = z,
        .polygons = count(polygons),
        .vertices = count(vertices),
        .joints = static_cast<std::uint32_t>(joints),
        .details = count(details),
        .detail_points = count(detail_points),
        .detail_triangles = count(detail_triangles),
        .tree_nodes = boxes.empty() ? 0 : 2 * count(boxes) - 1,
        .links = count(links),
        .first_link_polygon = count(boxes),
        .agent_height = static_cast<float>(mesh.agent.height * options.scale),
        .agent_radius = static_cast<float>(mesh.agent.radius * options.scale),
        .agent_climb = static_cast<float>(layout.climb),
        .low = narrow(bounds.low),
        .high = narrow(bounds.high),
        .tree_scale = static_cast<float>((UINT16_MAX - 4) / std::max({size.x, size.y, size.z}))};
  }

  [[nodiscard]] std::vector<TreeNode> tree(const TileHeader& head) const {
    const auto steps = [&](Vec3 point, double round_up) {
      const Vec3 scaled = (point - widen(head.low)) * head.tree_scale;
      const auto step = [&](double value) { return static_cast<std::uint16_t>(value + round_up); };
      return std::array{step(scaled.x), step(scaled.y), step(scaled.z)};
    };
    std::vector<TreeNode> leaves;
    leaves.reserve(boxes.size());
    for (const Bounds& box : boxes) {
      leaves.push_back({steps(box.low, 0), steps(box.high, 1), static_cast<int>(leaves.size())});
    }
    std::vector<TreeNode> nodes;
    build_tree(leaves, nodes);
    return nodes;
  }
};

}  // namespace

TileSet encode(const NavMesh& mesh, const Layout& layout, const LayoutOptions& options,
               std::span<const Label> labels) {
  TileSet set{{.tiles = static_cast<std::uint32_t>(layout.tiles.size()),
               .origin = narrow({layout.along_x.first, 0, layout.along_z.first}),
               .tile_width = static_cast<float>(layout.along_x.spacing),
               .tile_depth = static_cast<float>(layout.along_z.spacing),
               .most_tiles = 1U << layout.tile_bits(),
               .most_polygons = 1U << layout.polygon_bits()}};
  for (const auto& [cell, tile] : layout.tiles) {
    set.tiles.push_back(TileEncoder{mesh, layout, options, labels, cell}.run(tile));
  }
  return set;
}

}  // namespace navkiln::detour
