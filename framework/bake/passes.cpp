#include "passes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "lazy_queries.hpp"
#include "mesh_builder.hpp"
#include "mesh_links.hpp"

namespace navkiln {
namespace {

PolygonId checked(PolygonId polygon, const NavMesh& mesh) {
  if (!mesh.polygons.holds(polygon)) {
    throw std::out_of_range(fmt::format("it changes polygon {}, but the mesh has only {}",
                                        polygon.value, mesh.polygons.size()));
  }
  return polygon;
}

Area area_named(const std::string& name, const Tags& tags, NavMesh& mesh) {
  if (name.empty()) throw std::invalid_argument("it sets an area type with no name");
  const Area area = mesh.add_area(name, tags);
  if (area == Area::blocked)
    throw std::out_of_range("it adds more than the 255 area types of a mesh");
  return area;
}

// Makes all changes but the dropping of polygons.
void annotate(const MeshChanges& changes, Frame frame, NavMesh& mesh) {
  for (const std::string& name : changes.area_types) area_named(name, {}, mesh);
  if (const std::string fault = links_fault(changes.links); !fault.empty()) {
    throw std::invalid_argument("its " + fault);
  }
  std::vector<Link> links = changes.links;
  name_by_place(links, frame);
  add_links(links, mesh);
  for (const auto& [polygon, name] : changes.areas) {
    const Tags tags = mesh.tags(checked(polygon, mesh));
    mesh.polygons[polygon].area = area_named(name, tags, mesh);
  }
  for (const auto& [name, values] : changes.attributes) {
    Table<PolygonId, double>& attribute = mesh.attributes[name];
    attribute.resize(mesh.polygons.size(), 0);
    for (const auto& [polygon, value] : values) {
      if (!std::isfinite(value))
        throw std::invalid_argument("its attribute " + name + " is not finite");
      attribute[checked(polygon, mesh)] = value;
    }
  }
}

// Returns the links that ended on those polygons. Left in, they could snap to another storey.
std::vector<Link> drop(const std::vector<PolygonId>& polygons, const LazyQueries& queries,
                       NavMesh& mesh) {
  if (polygons.empty()) return {};
  Table<PolygonId, std::uint8_t> dropped(mesh.polygons.size(), 0);
  for (const PolygonId polygon : polygons) dropped[checked(polygon, mesh)] = 1;
  const auto stays = [&](const MeshPoint& end) {
    return !end.polygon.valid() || dropped[end.polygon] == 0;
  };
  const auto first_lost =
      std::stable_partition(mesh.links.begin(), mesh.links.end(), [&](const Link& link) {
        const LinkEnds ends = queries.index().ends_of(link);
        return stays(ends.from) && stays(ends.to);
      });
  std::vector<Link> lost(first_lost, mesh.links.end());
  mesh.links.erase(first_lost, mesh.links.end());
  WallPanels walls = std::exchange(mesh.walls, {});
  mesh = without_polygons(dropped, mesh);
  mesh.walls = std::move(walls);
  return lost;
}

}  // namespace

MeshChanges run_pass(const Loaded<Pass>& pass, const Level& level, const Settings& settings,
                     NavMesh& mesh, StageContext& context) {
  context.begin(settings.seed);
  return run_stage(pass, context, [&](const Pass& stage) {
    const LazyQueries queries(mesh, settings.snap);
    MeshChanges changes =
        stage.run({mesh, queries, level.scene, settings.input.frame, settings.snap}, context);
    annotate(changes, settings.input.frame, mesh);
    const std::vector<Link>& given = level.scene.links;
    for (const Link& link : drop(changes.dropped, queries, mesh)) {
      if (std::ranges::find(given, link.name, &Link::name) == given.end()) continue;
      context.warn(fmt::format("the link \"{}\" is left out of {}: {} drops the floor at its end",
                               link.name, mesh_label(mesh, settings), pass.label()));
    }
    return changes;
  });
}

}  // namespace navkiln
