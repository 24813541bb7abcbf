#include "boundary.hpp"

using namespace navkiln;
using namespace navkiln::c_api;

NavkilnStatus navkiln_world_new(const NavkilnMeshes* meshes, const NavkilnConfig* config,
                                const char* agent, NavkilnWorld** world) {
  return guarded([&] {
    need(world, "world");
    hand_over(World(need(meshes, "meshes")->meshes, config_of(config), agent_of(agent)), world);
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

NavkilnStatus navkiln_world_info(const NavkilnWorld* world, NavkilnWorldInfo* info) {
  return guarded([&] {
    const World& asked = world_of(world);
    const auto& [name, radius, height, climb, slope] = asked.agent();
    *need(info, "info") = {name.c_str(),
                           radius,
                           height,
                           climb,
                           slope,
                           asked.frame().up == Frame::Up::z ? 1 : 0,
                           asked.is_streamed() ? 1 : 0,
                           asked.takes_geometry() ? 1 : 0};
  });
}

NavkilnStatus navkiln_world_prepare(const NavkilnWorld* world, const char* planner) {
  return guarded([&] { report(world_of(world).prepare(planner != nullptr ? planner : "")); });
}

void navkiln_world_free(NavkilnWorld* world) { delete world; }
