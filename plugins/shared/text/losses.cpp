#include "losses.hpp"

#include <algorithm>
#include <array>
#include <set>

namespace navkiln::text {
namespace {

template <class Items, class Test>
bool any(const Items& items, Test test) {
  return std::any_of(items.begin(), items.end(), test);
}

// Whether two walls lie back to back.
bool has_thin_walls(const NavMesh& mesh) {
  const auto key = [](Vec3 a, Vec3 b) { return std::array{a.x, a.y, a.z, b.x, b.y, b.z}; };
  std::set<std::array<double, 6>> walls;
  for (const CornerId edge : mesh.corners.ids()) {
    if (mesh.corners[edge].neighbour.valid()) continue;
    if (walls.contains(key(mesh.end(edge), mesh.start(edge)))) return true;
    walls.insert(key(mesh.start(edge), mesh.end(edge)));
  }
  return false;
}

// Its name, or null if there is nothing of that kind to lose.
const char* name_if_lost(Loss loss, const WriteRequest& request) {
  const NavMesh& mesh = request.mesh;
  const auto named = [](const char* name, bool is_there) { return is_there ? name : nullptr; };
  const auto is_raised = [](Vec3 point) { return point.y != 0; };
  switch (loss) {
    case Loss::heights:
      return named("heights", any(mesh.vertices, is_raised) || any(mesh.surface.points, is_raised));
    case Loss::area_types:
      return named("area types", any(mesh.polygons, [&](const Polygon& polygon) {
                     return mesh.area_names[static_cast<std::size_t>(polygon.area)] !=
                            mesh.area_names.front();
                   }));
    case Loss::tags:
      return named("tags", any(mesh.polygons, [&](const Polygon& polygon) {
                     return !tags_of(mesh.area_tags, polygon.area).empty();
                   }));
    case Loss::thin_walls:
      return named("walls between polygons that touch", has_thin_walls(mesh));
    case Loss::attributes:
      return named("attributes", !mesh.attributes.empty());
    case Loss::attributes_but_flags:
      return named("attributes other than \"flags\"",
                   mesh.attributes.size() > mesh.attributes.count("flags"));
    case Loss::links:
      return named("links", !mesh.links.empty());
    case Loss::link_costs:
      return named("costs of links",
                   any(mesh.links, [](const Link& link) { return link.cost.has_value(); }));
    case Loss::link_properties:
      return named("all of each link but its ends", !mesh.links.empty());
    case Loss::routes:
      break;
  }
  return named("routes", !request.routes.empty());
}

}  // namespace

void warn_of_losses(std::string_view format, std::initializer_list<Loss> losses,
                    const WriteRequest& request, Context& context) {
  std::string lost;
  for (const Loss loss : losses) {
    const char* name = name_if_lost(loss, request);
    if (name != nullptr) lost += (lost.empty() ? "" : ", ") + std::string(name);
  }
  if (lost.empty()) return;
  context.warn("left out, since " + std::string(format) + " cannot hold them: " + lost +
               "\nexport as .json to keep them");
}

}  // namespace navkiln::text
