#include "mesh_links.hpp"

#include <fmt/core.h>

#include <map>
#include <navkiln/error.hpp>
#include <set>

#include "level.hpp"
#include "mesh_index.hpp"
#include "point_text.hpp"

namespace navkiln {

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
  of_file.insert(of_file.end(), settings.links.begin(), settings.links.end());
  name_links(of_file);
  return of_file;
}

void name_links(std::vector<Link>& links) {
  std::set<std::string> taken;
  for (const Link& link : links) taken.insert(link.name);
  std::map<std::string, int> uses;
  for (Link& link : links) {
    if (link.area.empty()) link.area = "ground";
    const std::string given = link.name;
    int& number = uses[given];
    if (++number == 1 && !given.empty()) continue;
    for (; !taken.insert(link.name).second; ++number) {
      link.name = fmt::format("{} {}", given.empty() ? "link" : given, number);
    }
    --number;
  }
}

void add_links(const std::vector<Link>& links, NavMesh& mesh) {
  for (const Link& link : links) {
    if (!link.is_for(mesh.agent.name)) continue;
    mesh.links.push_back(link);
    mesh.links.back().agents.clear();
  }
  name_links(mesh.links);
  for (const Link& link : mesh.links) {
    if (mesh.add_area(link.area, link.tags) != Area::blocked) continue;
    throw Error(
        fmt::format("the link \"{}\" would add a 256th area type or set of tags", link.name),
        "a mesh holds 255 combinations of them at most: use fewer");
  }
}

void warn_of_loose_links(const NavMesh& mesh, const Settings& settings, Context& context) {
  if (mesh.links.empty()) return;
  const MeshIndex index(mesh, settings.snap);
  for (const Link* link : index.unattached_links()) {
    const Vec3 end = index.ends_of(*link).from.polygon.valid() ? link->to : link->from;
    context.warn(fmt::format(
        "the link \"{}\" ends off {}, at {}\nno path takes it: move that end onto a floor",
        link->name, mesh_label(mesh, settings), point_text(end, settings.input.frame)));
  }
}

std::string mesh_label(const NavMesh& mesh, const Settings& settings) {
  if (settings.agents.size() == 1) return "the mesh";
  return fmt::format("the mesh of the agent \"{}\"", mesh.agent.name);
}

}  // namespace navkiln
