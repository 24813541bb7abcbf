#include <fmt/core.h>

#include <navkiln/stages/pass.hpp>
#include <set>
#include <string_view>
#include <utility>

namespace navkiln {
namespace {

using IslandFlags = Table<IslandId, std::uint8_t>;

IslandFlags at_least(double min_area, const NavMesh& mesh) {
  Table<IslandId, double> areas(mesh.island_count, 0.0);
  for (const PolygonId polygon : mesh.polygons.ids()) {
    areas[mesh.polygons[polygon].island] += mesh.ground_area(polygon);
  }
  IslandFlags large;
  for (const double area : areas) large.add(area >= min_area * (1 - 1e-9) ? 1 : 0);
  return large;
}

// Whoever gives a link means its ends to be walked on. A pass's own links may lead to a table top.
void add_ends_of_given_links(const PassRequest& request, IslandFlags& stays) {
  if (request.mesh.links.empty()) return;
  std::set<std::string_view> given;
  for (const Link& link : request.scene.links) given.insert(link.name);
  const auto& passages = request.queries.mesh().passages;
  for (const PassageId id : passages.ids()) {
    if (!given.contains(passages[id].link->name)) continue;
    stays[request.queries.island(passages[id].from.polygon)] = 1;
    stays[request.queries.island(passages[id].to.polygon)] = 1;
  }
}

void add_what_links_reach(const MeshQueries& queries, IslandFlags& stays) {
  Table<IslandId, std::vector<IslandId>> leads_to(stays.size());
  for (const PassageId id : queries.mesh().passages.ids()) {
    const Passage& passage = queries.mesh().passages[id];
    leads_to[queries.island(passage.from.polygon)].push_back(queries.island(passage.to.polygon));
  }
  std::vector<IslandId> open;
  for (const IslandId island : stays.ids()) {
    if (stays[island] != 0) open.push_back(island);
  }
  while (!open.empty()) {
    const IslandId island = open.back();
    open.pop_back();
    for (const IslandId next : leads_to[island]) {
      if (std::exchange(stays[next], 1) == 0) open.push_back(next);
    }
  }
}

IslandFlags holding(const std::vector<Vec3>& points, const PassRequest& request) {
  const NavMesh& mesh = request.mesh;
  IslandFlags held(mesh.island_count, 0);
  for (const Vec3& point : points) {
    const auto found = request.queries.nearest(point, request.snap, nullptr);
    if (!found) {
      const Vec3 written = request.frame.to_level(point);
      throw Error(fmt::format("islands.keep: [{}, {}, {}] is not on the mesh of the agent \"{}\"",
                              written.x, written.y, written.z, mesh.agent.name),
                  "move the point onto a floor, or widen query.snap");
    }
    held[mesh.polygons[found->polygon].island] = 1;
  }
  return held;
}

// Judges each island whole, after stitching, so no tile border can make a large one look small.
class Islands final : public Pass {
 public:
  static PluginInfo describe() {
    return {.name = "islands",
            .summary = "Drops islands that are too small, such as table tops, or out of reach",
            .parameters = {{.name = "min_area",
                            .default_value = 4.0,
                            .min = 0,
                            .unit = "square level units",
                            .help = "A smaller island is dropped, unless a link of the level or "
                                    "the config ends on it"},
                           {.name = "keep",
                            .default_value = std::vector<Vec3>{},
                            .help = "If any points are given, just the islands that can be reached "
                                    "from them stay, whatever their size"}}};
  }

  explicit Islands(const Parameters& parameters)
      : min_area_(parameters.number("min_area")), keep_(parameters.points("keep")) {}

  MeshChanges run(const PassRequest& request, Context& context) const override {
    const NavMesh& mesh = request.mesh;
    IslandFlags stays = keep_.empty() ? at_least(min_area_, mesh) : holding(keep_, request);
    if (keep_.empty()) {
      add_ends_of_given_links(request, stays);
    } else {
      add_what_links_reach(request.queries, stays);
    }
    context.count("dropped_islands", std::count(stays.begin(), stays.end(), 0));
    MeshChanges changes;
    for (const PolygonId polygon : mesh.polygons.ids()) {
      if (stays[mesh.polygons[polygon].island] == 0) changes.dropped.push_back(polygon);
    }
    return changes;
  }

  [[nodiscard]] double island_limit() const override {
    return keep_.empty() ? min_area_ : infinity;
  }

 private:
  double min_area_;
  std::vector<Vec3> keep_;
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::Islands)
