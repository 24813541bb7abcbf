#include <algorithm>
#include <set>

#include "boundary.hpp"
#include "thread_own.hpp"

using namespace navkiln;
using namespace navkiln::c_api;

namespace {

std::vector<NavkilnTile>& changed_tiles() { return thread_own<std::vector<NavkilnTile>>(); }

void tell(const std::vector<EditResult>& results) {
  std::set<TileKey> tiles;
  std::vector<std::string> warnings;
  for (const EditResult& result : results) {
    tiles.insert(result.tiles.begin(), result.tiles.end());
    for (const std::string& warning : result.warnings) {
      if (std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
    }
  }
  changed_tiles().clear();
  for (const auto [x, z] : tiles) changed_tiles().push_back({x, z});
  report(warnings);
}

void add(NavkilnWorld* world, const char* name, const Shape& shape, const char* area) {
  World& edited = need(world, "world")->world;
  tell({edited.add(need(name, "name"), shape, area != nullptr ? area : "")});
}

}  // namespace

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

NavkilnStatus navkiln_add_geometry(NavkilnWorld* world, const char* name,
                                   const NavkilnVec3* vertices, size_t vertex_count,
                                   const uint32_t* indices, size_t triangle_count,
                                   const char* area) {
  return guarded([&] {
    shape::Geometry geometry;
    for (const NavkilnVec3 vertex : array(vertices, vertex_count, "vertices"))
      geometry.vertices.push_back(from_c(vertex));
    const auto corners = array(indices, 3 * triangle_count, "indices");
    for (size_t i = 0; i < corners.size(); i += 3) {
      geometry.triangles.push_back({corners[i], corners[i + 1], corners[i + 2]});
    }
    add(world, name, geometry, area);
  });
}

NavkilnStatus navkiln_remove(NavkilnWorld* world, const char* name) {
  return guarded([&] { tell({need(world, "world")->world.remove(need(name, "name"))}); });
}

NavkilnStatus navkiln_apply(NavkilnWorld* world, const char* json) {
  return navkiln_apply_within(world, json, 0, 0);
}

NavkilnStatus navkiln_apply_within(NavkilnWorld* world, const char* json, uint64_t budget,
                                   int32_t threads) {
  return guarded([&] {
    const EditOptions options{budget != 0 ? budget : UINT64_MAX, threads};
    tell({need(world, "world")->world.apply(parse_edits(need(json, "json")), options)});
  });
}

NavkilnStatus navkiln_apply_to_all(NavkilnWorld* const* worlds, size_t world_count,
                                   const char* json) {
  return guarded([&] {
    std::vector<World> all;
    for (const NavkilnWorld* world : array(worlds, world_count, "worlds"))
      all.push_back(need(world, "worlds[]")->world);
    tell(apply_to_all(all, parse_edits(need(json, "json"))));
  });
}

NavkilnStatus navkiln_changed_tiles(const NavkilnTile** tiles, size_t* count) {
  return guarded([&] {
    *need(tiles, "tiles") = changed_tiles().data();
    *need(count, "count") = changed_tiles().size();
  });
}

NavkilnStatus navkiln_edits(const NavkilnWorld* world, const char** json) {
  return guarded([&] {
    auto& text = thread_own<std::string, struct EditsAsJson>();
    text = edits_to_json(need(world, "world")->world.edits());
    *need(json, "json") = text.c_str();
  });
}
