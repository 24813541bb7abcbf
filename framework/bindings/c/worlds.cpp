#include "boundary.hpp"

using namespace navkiln;
using namespace navkiln::c_api;

namespace {

void add(NavkilnWorld* world, const char* name, const Shape& shape, const char* area) {
  World& edited = need(world, "world")->world;
  report(edited.add(need(name, "name"), shape, area != nullptr ? area : "").warnings);
}

}  // namespace

NavkilnStatus navkiln_world_new(const NavkilnMeshes* meshes, const NavkilnConfig* config,
                                const char* agent, NavkilnWorld** world) {
  return guarded([&] {
    need(world, "world");
    const World made(need(meshes, "meshes")->meshes, config_of(config),
                     agent != nullptr ? agent : "default");
    report(made.warnings());
    *world = new NavkilnWorld{made};
  });
}

NavkilnStatus navkiln_world_instance(const NavkilnWorld* world, NavkilnWorld** instance) {
  return guarded([&] {
    need(instance, "instance");
    *instance = new NavkilnWorld{need(world, "world")->world.instance()};
  });
}

NavkilnStatus navkiln_world_version(const NavkilnWorld* world, uint64_t* version) {
  return guarded([&] { *need(version, "version") = need(world, "world")->world.version(); });
}

void navkiln_world_free(NavkilnWorld* world) { delete world; }

NavkilnStatus navkiln_add_box(NavkilnWorld* world, const char* name, NavkilnVec3 centre,
                              NavkilnVec3 size, double yaw, const char* area) {
  return guarded([&] { add(world, name, shape::Box{from_c(centre), from_c(size), yaw}, area); });
}

NavkilnStatus navkiln_add_cylinder(NavkilnWorld* world, const char* name, NavkilnVec3 base,
                                   double radius, double height, const char* area) {
  return guarded([&] { add(world, name, shape::Cylinder{from_c(base), radius, height}, area); });
}

NavkilnStatus navkiln_add_prism(NavkilnWorld* world, const char* name, const double* outline,
                                size_t corner_count, double bottom, double top, const char* area) {
  return guarded([&] {
    shape::Prism prism{.bottom = bottom, .top = top};
    const auto numbers = array(outline, 2 * corner_count, "outline");
    for (size_t i = 0; i < numbers.size(); i += 2) {
      prism.outline.push_back({numbers[i], numbers[i + 1]});
    }
    add(world, name, prism, area);
  });
}

NavkilnStatus navkiln_add_link(NavkilnWorld* world, const char* name, NavkilnVec3 from,
                               NavkilnVec3 to, int32_t both_ways, double cost, const char* area) {
  return guarded([&] {
    const std::optional<double> own_cost = cost < 0 ? std::nullopt : std::optional(cost);
    add(world, name, shape::Link{from_c(from), from_c(to), both_ways != 0, own_cost}, area);
  });
}

NavkilnStatus navkiln_remove(NavkilnWorld* world, const char* name) {
  return guarded([&] { report(need(world, "world")->world.remove(need(name, "name")).warnings); });
}

NavkilnStatus navkiln_apply(NavkilnWorld* world, const char* json) {
  return guarded(
      [&] { report(need(world, "world")->world.apply(parse_edits(need(json, "json"))).warnings); });
}

NavkilnStatus navkiln_edits(const NavkilnWorld* world, const char** json) {
  return guarded([&] {
    thread_local std::string text;
    text = edits_to_json(need(world, "world")->world.edits());
    *need(json, "json") = text.c_str();
  });
}
