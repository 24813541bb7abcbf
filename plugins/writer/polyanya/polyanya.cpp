#include <fmt/core.h>

#include <algorithm>
#include <navkiln/kit/portable_math.hpp>
#include <navkiln/stages/writer.hpp>

#include "shared/text/losses.hpp"
#include "shared/text/text.hpp"

namespace navkiln {
namespace {

// Whether an edge of `one` has all of `other` on its outer side.
bool fences_off(const NavMesh& mesh, PolygonId one, PolygonId other) {
  constexpr double touching = 1e-7;
  for (const CornerId edge : mesh.polygons[one].corners) {
    double deepest = -infinity;
    for (const CornerId corner : mesh.polygons[other].corners) {
      deepest = std::max(deepest, turn(mesh.start(edge), mesh.end(edge), mesh.start(corner)));
    }
    if (deepest <= touching * ground_distance(mesh.start(edge), mesh.end(edge))) return true;
  }
  return false;
}

// Sweeps along X over the polygons' boxes.
void refuse_storeys(const NavMesh& mesh, Frame frame) {
  std::vector<std::pair<Bounds, PolygonId>> boxes;
  for (const PolygonId polygon : mesh.polygons.ids()) {
    Bounds& box = boxes.emplace_back(Bounds(), polygon).first;
    for (const CornerId corner : mesh.polygons[polygon].corners) box.add(mesh.start(corner));
  }
  std::stable_sort(boxes.begin(), boxes.end(),
                   [](const auto& a, const auto& b) { return a.first.low.x < b.first.low.x; });
  const auto place = [&](PolygonId polygon) {
    const Vec3 centre = frame.to_level(mesh.centre(polygon));
    return fmt::format("({:.6g}, {:.6g}, {:.6g})", centre.x, centre.y, centre.z);
  };
  for (auto one = boxes.begin(); one != boxes.end(); ++one) {
    const auto& [box, polygon] = *one;
    for (auto next = one + 1; next != boxes.end() && next->first.low.x < box.high.x; ++next) {
      const auto& [other_box, other] = *next;
      if (other_box.low.z >= box.high.z || box.low.z >= other_box.high.z ||
          fences_off(mesh, polygon, other) || fences_off(mesh, other, polygon)) {
        continue;
      }
      throw Error(fmt::format("a .mesh file is flat, but this mesh has storeys: the polygons "
                              "around {} and {} lie above each other",
                              place(polygon), place(other)),
                  "export it as .json, or bake one storey with input.exclude or islands.keep");
    }
  }
}

// The file's (x, y) are the level's two ground coordinates. With Y up, that mirrors each ring.
class Document {
 public:
  Document(const WriteRequest& request, std::int64_t version)
      : mesh_(request.mesh), version_(version), mirrored_(request.frame.up == Frame::Up::y) {}

  std::string write() && {
    text_ =
        fmt::format("mesh\n{}\n{} {}\n", version_, mesh_.vertices.size(), mesh_.polygons.size());
    Table<VertexId, std::vector<Wedge>> wedges(mesh_.vertices.size());
    for (const PolygonId polygon : mesh_.polygons.ids()) {
      const std::vector<Step> ring = ring_of(polygon);
      for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec3 way = at(ring[(i + 1) % ring.size()].vertex) - at(ring[i].vertex);
        wedges[ring[i].vertex].push_back(
            {kit::atan2(way.y, way.x), polygon, ring[i].behind.valid()});
      }
    }
    for (const VertexId vertex : mesh_.vertices.ids()) write_vertex(vertex, wedges[vertex]);
    for (const PolygonId polygon : mesh_.polygons.ids()) write_polygon(ring_of(polygon));
    return std::move(text_);
  }

 private:
  // A corner, and the polygon across the edge that leads to it.
  struct Step {
    VertexId vertex;
    PolygonId behind;
  };

  // A polygon's share of the turn round a vertex, counter-clockwise from `angle`.
  struct Wedge {
    double angle = 0;
    PolygonId polygon;
    bool goes_on = false;  // into the next wedge, with no wall between
  };

  [[nodiscard]] Vec3 at(VertexId vertex) const {
    const Vec3 point = mesh_.vertices[vertex];
    return {point.x, mirrored_ ? point.z : 0.0 - point.z, 0};
  }

  [[nodiscard]] std::vector<Step> ring_of(PolygonId polygon) const {
    std::vector<Step> ring;
    for (const Corner& corner : mesh_.corners[mesh_.polygons[polygon].corners]) {
      ring.push_back({mirrored_ ? corner.vertex : corner.next_vertex, corner.neighbour});
    }
    if (mirrored_) std::reverse(ring.begin() + 1, ring.end());
    return ring;
  }

  // Version 3 counts from 1, and has 0 for a wall.
  template <class Tag>
  void write_index(Id<Tag> id) {
    text_ +=
        fmt::format(" {}", (id.valid() ? std::int64_t{id.value} : -1) + (version_ == 3 ? 1 : 0));
  }

  void write_vertex(VertexId vertex, std::vector<Wedge>& wedges) {
    text::append_number(text_, at(vertex).x);
    text_ += ' ';
    text::append_number(text_, at(vertex).y);
    if (version_ == 2) {
      std::stable_sort(wedges.begin(), wedges.end(),
                       [](const Wedge& a, const Wedge& b) { return a.angle < b.angle; });
      std::vector<PolygonId> around;
      for (const Wedge& wedge : wedges) {
        around.push_back(wedge.polygon);
        if (!wedge.goes_on) around.emplace_back();
      }
      text_ += fmt::format(" {}", around.size());
      for (const PolygonId polygon : around) write_index(polygon);
    }
    text_ += '\n';
  }

  void write_polygon(const std::vector<Step>& ring) {
    text_ += fmt::format("{}{}", version_ == 3 ? "1 " : "", ring.size());
    for (const Step& step : ring) write_index(step.vertex);
    for (const Step& step : ring) write_index(step.behind);
    text_ += '\n';
  }

  const NavMesh& mesh_;
  std::int64_t version_;
  bool mirrored_;
  std::string text_;
};

class PolyanyaWriter final : public Writer {
 public:
  static PluginInfo describe() {
    return {.name = "polyanya",
            .summary = "Polyanya's flat format: polygons and neighbours, for a mesh of one storey",
            .extensions = {"mesh"},
            .parameters = {{.name = "version",
                            .default_value = std::int64_t{2},
                            .min = 2,
                            .max = 3,
                            .help = "The version of the format"}}};
  }

  explicit PolyanyaWriter(const Parameters& parameters) : version_(parameters.integer("version")) {}

  std::string write(const WriteRequest& request, Context& context) const override {
    using enum text::Loss;
    text::warn_of_losses("a .mesh file", {heights, area_types, tags, attributes, links, routes},
                         request, context);
    refuse_storeys(request.mesh, request.frame);
    return Document(request, version_).write();
  }

 private:
  std::int64_t version_;
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::PolyanyaWriter)
