#include "options.hpp"

using namespace navkiln;
using namespace navkiln::c_api;

struct NavkilnSearch {
  PathSearch search;
};

namespace {

static_assert(static_cast<int>(PathStatus::partial) == NAVKILN_PARTIAL &&
              static_cast<int>(PathStatus::unreachable) == NAVKILN_UNREACHABLE &&
              static_cast<int>(PathStatus::off_mesh) == NAVKILN_OFF_MESH &&
              static_cast<int>(PathStatus::over_budget) == NAVKILN_OVER_BUDGET);

NavkilnStatus adopt_draft(NavkilnPath& path) {
  path.points.reserve(path.draft.points.size());
  std::swap(path.path, path.draft);
  path.points.clear();
  for (const Vec3 point : path.path.points) path.points.push_back(to_c(point));
  return static_cast<NavkilnStatus>(path.path.status);
}

}  // namespace

NavkilnStatus navkiln_path_new(NavkilnPath** path) {
  return guarded([&] {
    need(path, "path");
    *path = new NavkilnPath;
  });
}

NavkilnStatus navkiln_path_status(const NavkilnPath* path) {
  return guarded([&] { return static_cast<NavkilnStatus>(need(path, "path")->path.status); });
}

NavkilnStatus navkiln_path_info(const NavkilnPath* path, NavkilnPathInfo* info) {
  return guarded([&] {
    const Path& found = need(path, "path")->path;
    *need(info, "info") = {.length = found.length,
                           .ground_length = found.ground_length,
                           .cost = found.cost,
                           .expanded = found.expanded,
                           .version = found.version,
                           .point_count = path->points.size(),
                           .link_count = found.links.size(),
                           .goal = found.goal,
                           .points = path->points.data()};
  });
}

NavkilnStatus navkiln_path_link(const NavkilnPath* path, size_t index, const char** name,
                                const char** area, size_t* point) {
  return guarded([&] {
    const std::vector<PathLink>& links = need(path, "path")->path.links;
    if (index >= links.size()) throw Error("the path has no link " + std::to_string(index));
    if (name != nullptr) *name = links[index].name.c_str();
    if (area != nullptr) *area = links[index].area.c_str();
    if (point != nullptr) *point = links[index].point;
  });
}

NavkilnStatus navkiln_path_ends(const NavkilnPath* path, NavkilnPoint* ends, double* snapped) {
  return guarded([&] {
    const Path& found = need(path, "path")->path;
    for (size_t i = 0; i < found.ends.size(); ++i) {
      if (ends != nullptr) ends[i] = to_c(SurfacePoint{found.ends[i], {}, {}, found.version});
      if (snapped != nullptr) snapped[i] = found.snapped[i];
    }
  });
}

void navkiln_path_free(NavkilnPath* path) { delete path; }

NavkilnStatus navkiln_find_path(const NavkilnWorld* world, NavkilnVec3 from, NavkilnVec3 to,
                                const NavkilnOptions* options, NavkilnPath* path) {
  return guarded([&] {
    world_of(world).find_path(start_of(from, options), goal_of(to, options),
                              path_options_of(world, options), need(path, "path")->draft);
    return adopt_draft(*path);
  });
}

NavkilnStatus navkiln_find_path_to_nearest(const NavkilnWorld* world, NavkilnVec3 from,
                                           const NavkilnVec3* goals, size_t goal_count,
                                           const NavkilnOptions* options, NavkilnPath* path) {
  return guarded([&] {
    std::vector<Vec3> points;
    for (const NavkilnVec3 goal : array(goals, goal_count, "goals")) points.push_back(from_c(goal));
    need(path, "path")->draft = world_of(world).find_path_to_nearest(
        start_of(from, options), points, path_options_of(world, options));
    return adopt_draft(*path);
  });
}

NavkilnStatus navkiln_find_paths(const NavkilnWorld* world, const NavkilnVec3* starts,
                                 const NavkilnVec3* goals, size_t count,
                                 const NavkilnOptions* options, int32_t threads,
                                 NavkilnPath* const* paths) {
  return guarded([&] {
    std::vector<PathQuery> queries;
    for (size_t i = 0; i < count; ++i) {
      need(need(paths, "paths")[i], "paths[]");
      queries.push_back({from_c(need(starts, "starts")[i]), from_c(need(goals, "goals")[i])});
    }
    std::vector<Path> found =
        world_of(world).find_paths(queries, path_options_of(world, options), threads);
    for (size_t i = 0; i < count; ++i) {
      paths[i]->draft = std::move(found[i]);
      adopt_draft(*paths[i]);
    }
  });
}

NavkilnStatus navkiln_search_begin(const NavkilnWorld* world, NavkilnVec3 from, NavkilnVec3 to,
                                   const NavkilnOptions* options, NavkilnSearch** search) {
  return guarded([&] {
    need(search, "search");
    *search = new NavkilnSearch{world_of(world).begin_path(
        start_of(from, options), goal_of(to, options), path_options_of(world, options))};
  });
}

NavkilnStatus navkiln_search_advance(NavkilnSearch* search, uint64_t nodes, int32_t* finished) {
  return guarded([&] {
    need(finished, "finished");
    *finished = need(search, "search")->search.advance(nodes) ? 1 : 0;
  });
}

NavkilnStatus navkiln_search_path(NavkilnSearch* search, NavkilnPath* path) {
  return guarded([&] {
    need(path, "path")->draft = need(search, "search")->search.path();
    return adopt_draft(*path);
  });
}

void navkiln_search_free(NavkilnSearch* search) { delete search; }
