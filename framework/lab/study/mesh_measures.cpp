#include "mesh_measures.hpp"

#include <algorithm>
#include <numbers>

#include "mesh_probe.hpp"
#include "statistics.hpp"

namespace navkiln::study {
namespace {

constexpr std::size_t area_samples = 100'000;
constexpr double wall_samples = 20'000;
constexpr double sliver_roundness = 0.2;  // that of a rectangle of about 1 by 14

Figures measure_coverage(const NavMesh& mesh, const NavMesh& truth) {
  const MeshProbe probe(mesh);
  const SurfaceSampler wanted(truth, wanted_attribute);
  std::vector<double> height_errors;
  for (std::size_t i = 0; i < area_samples && wanted.area() > 0; ++i) {
    const Vec3 point = wanted.spread(i, area_samples).position;
    if (const auto foot = probe.foot(point)) {
      height_errors.push_back(std::abs(foot->position.y - point.y));
    }
  }
  const double coverage = static_cast<double>(height_errors.size()) / area_samples;
  return {{"coverage", coverage},
          {"covered_area", coverage * wanted.area()},
          {"height_error", mean_of(height_errors)},
          {"height_error_worst", quantile_of(height_errors, 1)}};
}

Figures measure_wrong_area(const NavMesh& mesh, const NavMesh& truth) {
  const MeshProbe probe(truth);
  const SurfaceSampler own(mesh);
  double strays = 0;
  for (std::size_t i = 0; i < area_samples; ++i) {
    if (!probe.foot(own.spread(i, area_samples).position)) ++strays;
  }
  return {{"wrong_share", strays / area_samples},
          {"wrong_area", strays / area_samples * own.area()}};
}

// Every corner of a wall, and even steps between them.
std::vector<Vec3> points_on_walls(const NavMesh& mesh, const MeshProbe& probe) {
  double whole = 0;
  for (const CornerId edge : mesh.corners.ids()) {
    if (mesh.corners[edge].neighbour.valid()) continue;
    whole += ground_distance(mesh.start(edge), mesh.end(edge));
  }
  std::vector<Vec3> points;
  for (const PolygonId polygon : mesh.polygons.ids()) {
    for (const CornerId edge : mesh.polygons[polygon].corners) {
      if (mesh.corners[edge].neighbour.valid()) continue;
      const double share = ground_distance(mesh.start(edge), mesh.end(edge)) / whole;
      const int steps = static_cast<int>(std::ceil(share * wall_samples));
      for (int step = 0; step < steps; ++step) {
        Vec3& point =
            points.emplace_back(lerp(mesh.start(edge), mesh.end(edge), 1.0 * step / steps));
        point.y = probe.index().height(polygon, point);
      }
    }
  }
  return points;
}

Figures measure_clearance(const NavMesh& mesh, const NavMesh& bare) {
  MeshProbe obstacles(bare);
  const auto clearance = [&](Vec3 point, double limit) {
    const auto foot = obstacles.foot(point);
    return foot ? std::min(limit, bare.agent.radius + obstacles.wall_distance(*foot, limit)) : 0.0;
  };
  const double far = 4 * (mesh.agent.radius + mesh.grid.cell);
  std::vector<double> at_walls;
  for (const Vec3& point : points_on_walls(mesh, MeshProbe(mesh))) {
    at_walls.push_back(clearance(point, far));
  }
  // An obstacle that the mesh runs right over is near none of its walls.
  double least = quantile_of(at_walls, 0);
  const SurfaceSampler own(mesh);
  for (std::size_t i = 0; i < area_samples && least > 0; ++i) {
    least = clearance(own.spread(i, area_samples).position, least);
  }
  return {{"least_clearance", least}, {"wall_clearance", quantile_of(at_walls, 0.5)}};
}

}  // namespace

Figures measure_shapes(const NavMesh& mesh) {
  std::vector<double> roundness;
  for (const PolygonId polygon : mesh.polygons.ids()) {
    double perimeter = 0;
    for (const CornerId edge : mesh.polygons[polygon].corners) {
      perimeter += ground_distance(mesh.start(edge), mesh.end(edge));
    }
    roundness.push_back(4 * std::numbers::pi * mesh.ground_area(polygon) / (perimeter * perimeter));
  }
  const auto count = static_cast<double>(roundness.size());
  const auto slivers = std::count_if(roundness.begin(), roundness.end(),
                                     [](double value) { return value < sliver_roundness; });
  return {{"roundness", mean_of(roundness)},
          {"slivers", static_cast<double>(slivers) / count},
          {"corners", static_cast<double>(mesh.corners.size()) / count}};
}

Figures measure_against(const NavMesh& mesh, const MeshSet& reference) {
  Figures figures = measure_coverage(mesh, *reference.mesh());
  figures.merge(measure_wrong_area(mesh, *reference.mesh()));
  figures["area_error"] = 1 - figures["coverage"] + figures["wrong_share"];
  if (reference.meshes.size() > 1) {
    figures.merge(measure_clearance(mesh, *reference.mesh(bare_agent)));
  }
  return figures;
}

}  // namespace navkiln::study
