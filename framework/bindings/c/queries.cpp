#include <algorithm>

#include "options.hpp"
#include "thread_own.hpp"

using namespace navkiln;
using namespace navkiln::c_api;

namespace {

double result_of(double height) { return height; }

NavkilnPoint result_of(const SurfacePoint& point) { return to_c(point); }

NavkilnWall result_of(const WallPoint& wall) {
  return {to_c(wall.point), to_c(wall.normal), wall.distance};
}

NavkilnStride result_of(const Stride& stride) {
  return {result_of(stride.end), result_of(stride.wall.value_or(WallPoint{})), stride.wall ? 1 : 0};
}

template <class Answer, class Result>
NavkilnStatus give(const std::optional<Answer>& answer, Result* result,
                   NavkilnStatus otherwise = NAVKILN_OFF_MESH) {
  need(result, "result");
  if (!answer) return otherwise;
  *result = result_of(*answer);
  return NAVKILN_OK;
}

double snapped_of(const SurfacePoint& point) { return point.snapped; }
double snapped_of(const WallPoint& wall) { return wall.snapped; }
double snapped_of(const Stride& stride) { return stride.end.snapped; }

// The same, and how far the start moved if the options ask for that.
template <class Answer, class Result>
NavkilnStatus give(const std::optional<Answer>& answer, const NavkilnOptions* given, Result* result,
                   NavkilnStatus otherwise = NAVKILN_OFF_MESH) {
  const NavkilnStatus status = give(answer, result, otherwise);
  if (answer && full(given).snapped != nullptr) *full(given).snapped = snapped_of(*answer);
  return status;
}

// Holds what the thread's last `NavkilnArea` points to.
struct AreaLoan {
  SurfacePoint point;
  std::vector<const char*> tags;
};

std::optional<SurfacePoint> ground_at(const NavkilnWorld* world, const NavkilnPoint* point) {
  return world_of(world).nearest(place_of(*need(point, "point")), {.snap = Snap{}});
}

NavkilnStatus yes_if(bool holds) { return holds ? NAVKILN_OK : NAVKILN_UNREACHABLE; }

}  // namespace

NavkilnStatus navkiln_check_path(const NavkilnWorld* world, const NavkilnPath* path,
                                 size_t first_point, const NavkilnOptions* options) {
  return guarded([&] {
    const QueryOptions filter = options_of(world, options);
    const CheckOptions check{filter.costs, first_point, filter.avoid, filter.require};
    return yes_if(world_of(world).check_path(need(path, "path")->path, check).holds);
  });
}

NavkilnStatus navkiln_reachable(const NavkilnWorld* world, NavkilnVec3 from, NavkilnVec3 to,
                                const NavkilnOptions* options) {
  return guarded([&] {
    return yes_if(world_of(world).reachable(start_of(from, options), goal_of(to, options),
                                            options_of(world, options)));
  });
}

NavkilnStatus navkiln_nearest(const NavkilnWorld* world, NavkilnVec3 point,
                              const NavkilnOptions* options, NavkilnPoint* nearest) {
  return guarded([&] {
    auto filter = options_of<NearestOptions>(world, options);
    filter.downward = has(options, NAVKILN_DOWNWARD);
    if (has(options, NAVKILN_ON_ISLAND)) filter.island = IslandId(options->island);
    return give(world_of(world).nearest(start_of(point, options), filter), options, nearest);
  });
}

NavkilnStatus navkiln_height(const NavkilnWorld* world, NavkilnVec3 point,
                             const NavkilnOptions* options, double* height) {
  return guarded([&] {
    return give(world_of(world).height(from_c(point), options_of(world, options)), height);
  });
}

NavkilnStatus navkiln_raycast(const NavkilnWorld* world, NavkilnVec3 from, NavkilnVec3 to,
                              const NavkilnOptions* options, NavkilnStride* stride) {
  return guarded([&] {
    return give(
        world_of(world).raycast(start_of(from, options), from_c(to), options_of(world, options)),
        options, stride);
  });
}

NavkilnStatus navkiln_move(const NavkilnWorld* world, NavkilnVec3 from, NavkilnVec3 to,
                           const NavkilnOptions* options, NavkilnStride* stride) {
  return guarded([&] {
    return give(
        world_of(world).move(start_of(from, options), from_c(to), options_of(world, options)),
        options, stride);
  });
}

NavkilnStatus navkiln_nearest_wall(const NavkilnWorld* world, NavkilnVec3 point, double radius,
                                   const NavkilnOptions* options, NavkilnWall* wall) {
  return guarded([&] {
    return give(
        world_of(world).nearest_wall(start_of(point, options), radius, options_of(world, options)),
        options, wall, NAVKILN_NOT_FOUND);
  });
}

NavkilnStatus navkiln_area(const NavkilnWorld* world, const NavkilnPoint* point,
                           NavkilnArea* area) {
  return guarded([&]() -> NavkilnStatus {
    need(area, "area");
    std::optional<SurfacePoint> here = ground_at(world, point);
    if (!here) return NAVKILN_OFF_MESH;
    auto& [kept, tags] = thread_own<AreaLoan>();
    kept = std::move(*here);
    tags.clear();
    for (const std::string& tag : kept.tags) tags.push_back(tag.c_str());
    *area = {kept.area.c_str(), tags.data(), tags.size()};
    return NAVKILN_OK;
  });
}

NavkilnStatus navkiln_attribute(const NavkilnWorld* world, const char* name,
                                const NavkilnPoint* point, double* value) {
  return guarded([&] {
    const auto here = ground_at(world, point);
    if (!here) return give(std::optional<double>(), value);
    return give(std::optional(world_of(world).attribute(need(name, "name"), *here)), value);
  });
}

NavkilnStatus navkiln_random_points(const NavkilnWorld* world, uint64_t seed,
                                    const NavkilnVec3* centre, double radius,
                                    const NavkilnOptions* options, NavkilnPoint* points,
                                    size_t count) {
  return guarded([&]() -> NavkilnStatus {
    auto random = options_of<RandomOptions>(world, options);
    random.seed = seed;
    random.reachable = has(options, NAVKILN_REACHABLE);
    if (centre != nullptr) {
      random.centre = from_c(*centre);
      random.radius = radius;
    }
    const auto results = array(points, count, "points");
    const std::vector<SurfacePoint> drawn = world_of(world).random_points(count, random);
    if (drawn.size() < count) return NAVKILN_NOT_FOUND;
    std::transform(drawn.begin(), drawn.end(), results.begin(),
                   [](const SurfacePoint& point) { return result_of(point); });
    return NAVKILN_OK;
  });
}
