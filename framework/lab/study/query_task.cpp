// The queries of a level: drawn on its reference, or read from a file.
#include <fmt/core.h>

#include <navkiln/world.hpp>
#include <numbers>

#include <navkiln/query_file.hpp>
#include "files.hpp"
#include "layers.hpp"
#include "mesh_probe.hpp"
#include "random.hpp"
#include "scenario.hpp"
#include "settings.hpp"
#include "tasks.hpp"

namespace navkiln::study {
namespace {

// Both ends are on one island. Where there is room they keep off the walls, about which meshes
// differ, so that all variants answer the same question.
std::vector<Query> random_queries(const NavMesh& mesh, const QuerySource& source) {
  constexpr int attempts = 20;
  const double margin = std::max(mesh.agent.radius, mesh.grid.cell / 2);
  const SurfaceSampler sampler(mesh, wanted_attribute);
  if (sampler.area() == 0) throw Error("no point of islands.keep is on walkable ground");
  MeshProbe probe(mesh);
  levels::Random random(source.seed);
  const auto draw = [&](std::pair<double, double> shares) {
    MeshPoint point;
    for (int attempt = 0; attempt < attempts; ++attempt) {
      const std::array numbers{random.between(shares.first, shares.second), random.between(0, 1),
                               random.between(0, 1)};
      point = sampler.at(numbers[0], numbers[1], numbers[2]);
      if (probe.wall_distance(point, margin) >= margin) break;
    }
    return point;
  };
  std::vector<Query> queries;
  for (std::int64_t i = 0; i < source.count; ++i) {
    const MeshPoint from = draw({0, 1});
    const MeshPoint to = draw(sampler.shares_of(mesh.polygons[from.polygon].island));
    queries.push_back({from.position, to.position});
  }
  return queries;
}

// Any-angle paths beat the octile distance somewhere, and paths of grid moves never can.
bool is_octile(const std::vector<PathQuery>& rows, const std::vector<double>& lengths) {
  constexpr double rounding = 0.011;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Vec3 way = rows[i].to - rows[i].from;
    const auto [less, more] = std::minmax({std::abs(way.x), std::abs(way.y + way.z)});
    const double octile = more + (std::numbers::sqrt2 - 1) * less;
    if (lengths[i] > 0 && lengths[i] < octile * (1 - 1e-3) - rounding) return false;
  }
  return true;
}

Outcome file_queries(const MeshSet& reference, const Job& job) {
  const std::string& file = job.query_source.file;
  const NavMesh& mesh = *reference.mesh();
  const GroundPlane ground{reference.frame, mesh.vertices.front().y};
  const std::vector<PathQuery> rows = read_queries(file, ground);
  const std::string text = read_decoded_file(file, "queries", largest_file::queries);
  std::vector<double> lengths;
  if (is_scenario(file, text)) lengths = scenario_lengths(text);

  const Config config = config_of(job.config, job.plugin_dirs);
  const Settings settings(config);
  const bool is_map = LoadedLevel(job.level, config).scene().map.has_value();
  const bool has_lengths = lengths.size() == rows.size();
  const bool octile = has_lengths && is_map && is_octile(rows, lengths);
  // Published lengths are for a point that moves at any angle, on the level as it was published.
  const bool lengths_hold = has_lengths && !octile &&
                            (job.level.finished || (is_map && mesh.agent.radius == 0)) &&
                            settings.volumes.empty() && settings.input.scale == 1 &&
                            settings.input.mirror == InputSettings::Mirror::none;
  const double half = octile ? mesh.grid.cell / 2 : 0;
  const Vec3 to_centre = GroundPlane{reference.frame}.point(half, half);

  const MeshProbe probe(mesh);
  Outcome outcome;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    Query query{.from = reference.frame.from_level(rows[i].from + to_centre),
                .to = reference.frame.from_level(rows[i].to + to_centre),
                .name = rows[i].name};
    if (lengths_hold && lengths[i] > 0 && probe.foot(query.from) && probe.foot(query.to)) {
      query.published = lengths[i];
    }
    outcome.queries.push_back(query);
  }
  const std::string name = std::filesystem::path(file).filename();
  outcome.facts["source"] = fmt::format("{} queries from {}{}", rows.size(), name,
                                        octile ? ", between the centres of cells" : "");
  if (lengths_hold) outcome.facts["published"] = name;
  return outcome;
}

}  // namespace

Outcome make_queries(const Job& job) {
  const MeshSet reference = MeshSet::load(job.reference);
  const QuerySource& source = job.query_source;
  if (!source.file.empty()) return file_queries(reference, job);
  return {
      .facts = {{"source", fmt::format("{} random queries of seed {}", source.count, source.seed)}},
      .queries = random_queries(*reference.mesh(), source)};
}

}  // namespace navkiln::study
