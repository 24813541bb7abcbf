#include "mesh_links.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <navkiln/error.hpp>
#include <navkiln/map_turn.hpp>
#include <set>

#include "flight.hpp"
#include "level.hpp"
#include "links.hpp"
#include "mesh_index.hpp"
#include "point_text.hpp"

namespace navkiln {
namespace {

// Six digits tell places apart, and hide the last bits. Far from the origin, hundredths do.
std::string place_text(Vec3 point) {
  const auto text = [](double value) {
    return std::abs(value) < 1e4 ? fmt::format("{:.6g}", std::round(value * 1e4) / 1e4 + 0.0)
                                 : fmt::format("{}", std::round(value * 100) / 100);
  };
  return fmt::format("{},{},{}", text(point.x), text(point.y), text(point.z));
}

// The first keeps its name.
void number_repeated_names(std::vector<Link>& links) {
  std::set<std::string> taken;
  for (const Link& link : links) taken.insert(link.name);
  std::map<std::string, int> uses;
  for (Link& link : links) {
    const std::string given = link.name;
    int& number = uses[given];
    if (++number == 1) continue;
    while (!taken.insert(link.name = fmt::format("{} {}", given, number)).second) ++number;
  }
}

}  // namespace

std::string links_fault(const std::vector<Link>& links) {
  for (std::size_t i = 0; i < links.size(); ++i) {
    const Link& link = links[i];
    const double cost = link.cost.value_or(0);
    if (is_finite(link.from) && is_finite(link.to) && std::isfinite(cost) && cost >= 0) continue;
    return fmt::format("link {} needs finite ends, and a finite cost from 0 up", i);
  }
  return {};
}

std::vector<Link> given_links(std::vector<Link> of_file, const Settings& settings) {
  for (Link& link : of_file) {
    link.from = place_point(link.from, settings.input);
    link.to = place_point(link.to, settings.input);
    if (link.cost) *link.cost *= settings.input.scale;
  }
  name_by_place(of_file, settings.input.frame);
  Names agents;
  for (const Agent& agent : settings.agents) agents.push_back(agent.name);
  int unnamed = 0;
  for (Link link : settings.links) {
    if (link.name.empty()) link.name = fmt::format("link {}", ++unnamed);
    require_known_agents(link, agents);
    of_file.push_back(std::move(link));
  }
  number_repeated_names(of_file);
  return of_file;
}

void name_by_place(std::vector<Link>& links, Frame frame) {
  std::set<std::string> taken{""};
  for (Link& link : links) {
    if (link.area.empty()) link.area = "ground";
    if (taken.insert(link.name).second) continue;
    link.name =
        fmt::format("{} {} to {}", link.name.empty() ? "link" : link.name,
                    place_text(frame.to_level(link.from)), place_text(frame.to_level(link.to)));
  }
}

void add_links(const std::vector<Link>& links, NavMesh& mesh) {
  if (links.empty()) return;
  for (const Link& link : links) {
    if (!link.is_for(mesh.agent.name)) continue;
    mesh.links.push_back(link);
    mesh.links.back().agents.clear();
  }
  number_repeated_names(mesh.links);
  for (const Link& link : mesh.links) {
    if (mesh.add_area(link.area, link.tags) != Area::blocked) continue;
    throw Error(
        fmt::format("the link \"{}\" would add a 256th area type or set of tags", link.name),
        "a mesh holds 255 combinations of them at most: use fewer");
  }
}

void drop_loose_links(NavMesh& mesh, const Settings& settings, Context& context) {
  if (mesh.links.empty()) return;
  const MeshIndex index(mesh, settings.snap);
  std::set<std::string> loose;
  for (const Link* link : index.unattached_links()) {
    const Vec3 end = index.ends_of(*link).from.polygon.valid() ? link->to : link->from;
    context.warn(fmt::format(
        "the link \"{}\" ends off {}, at {}, so it is left out\n{}{}", link->name,
        mesh_label(mesh, settings), point_text(end, settings.input.frame), loose_end_advice(index),
        settings.agents.size() > 1 ? ", or list who takes the link in its `agents`" : ""));
    loose.insert(link->name);
  }
  std::erase_if(mesh.links, [&](const Link& link) { return loose.contains(link.name); });
}

void drop_blocked_links(NavMesh& mesh, const Scene& scene, const Settings& settings,
                        const carving::ConvexStages& stages, StageContext& context) {
  if (scene.volumes.empty() || std::ranges::none_of(mesh.links, carving::is_blockable)) return;
  carving::Budget unlimited(UINT64_MAX);
  std::vector<carving::Shape> holes;
  for (Volume volume : scene.volumes) {
    if (!volume.area.empty()) continue;
    std::ranges::transform(volume.outline, volume.outline.begin(), MapTurn(scene));
    context.begin();
    std::ranges::move(shapes_of(volume, Area::blocked, mesh, stages, unlimited, context),
                      std::back_inserter(holes));
  }
  const MeshIndex index(mesh, settings.snap);
  std::set<std::string> blocked;
  for (const Link& link : mesh.links) {
    const LinkEnds ends = index.ends_of(link);
    const bool flies =
        carving::is_blockable(link) && ends.from.polygon.valid() && ends.to.polygon.valid();
    if (!flies || !is_in_the_way(holes, ends, mesh)) continue;
    context.warn(
        fmt::format("the link \"{}\" passes through a volume, so it is left out of {}\n"
                    "move one of them, or give the link blockable = false",
                    link.name, mesh_label(mesh, settings)));
    blocked.insert(link.name);
  }
  std::erase_if(mesh.links, [&](const Link& link) { return blocked.contains(link.name); });
}

std::string mesh_label(const NavMesh& mesh, const Settings& settings) {
  if (settings.agents.size() == 1) return "the mesh";
  return fmt::format("the mesh of the agent \"{}\"", mesh.agent.name);
}

}  // namespace navkiln
