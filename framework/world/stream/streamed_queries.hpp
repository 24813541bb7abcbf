#pragma once

#include <optional>
#include <string>
#include <vector>

#include "timeline.hpp"

// The queries of a streamed world, but for paths. Each is asked of a window that has all the tiles
// on which its answer can depend.
namespace navkiln::streaming {

bool reachable(const Timeline& timeline, const MeshPoint& from, const MeshPoint& to,
               const QueryOptions& options);
PathCheck check_path(const Timeline& timeline, const Path& path, const CheckOptions& options);
std::optional<SurfacePoint> nearest(const Timeline& timeline, const MeshPoint& point,
                                    const NearestOptions& options);
std::optional<double> height(const Timeline& timeline, Vec3 point, const QueryOptions& options);
std::optional<Stride> raycast(const Timeline& timeline, const MeshPoint& from, Vec3 to,
                              const QueryOptions& options);
std::optional<Stride> move(const Timeline& timeline, const MeshPoint& from, Vec3 to,
                           const QueryOptions& options);
std::optional<WallPoint> nearest_wall(const Timeline& timeline, const MeshPoint& point,
                                      double radius, const QueryOptions& options);
double attribute(const Timeline& timeline, const std::string& name, const SurfacePoint& point);
std::vector<SurfacePoint> random_points(const Timeline& timeline, std::size_t count,
                                        const RandomOptions& options);

}  // namespace navkiln::streaming
