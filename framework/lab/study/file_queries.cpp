// The queries of a CSV file or a scenario.
#include <fmt/core.h>

#include <algorithm>
#include <navkiln/query_file.hpp>
#include <numbers>
#include <numeric>

#include "files.hpp"
#include "layers.hpp"
#include "random.hpp"
#include "scenario.hpp"
#include "settings.hpp"
#include "tasks.hpp"

namespace navkiln::study {
namespace {

// Any-angle paths beat the octile distance somewhere, and paths of grid moves never can.
bool is_octile(const std::vector<PathQuery>& rows, const std::vector<ScenarioRow>& published) {
  constexpr double rounding = 0.011;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Vec3 way = rows[i].to - rows[i].from;
    const double less = std::min(std::abs(way.x), std::abs(way.y + way.z));
    const double more = std::max(std::abs(way.x), std::abs(way.y + way.z));
    if (less != std::round(less) || more != std::round(more)) return false;
    const double octile = more + (std::numbers::sqrt2 - 1) * less;
    if (published[i].length > 0 && published[i].length < octile * (1 - 1e-3) - rounding)
      return false;
  }
  return true;
}

// One from each of `count` equal stretches of the queries in the order of their buckets, so that
// each bucket keeps its share.
std::vector<Query> sample_of(std::vector<Query> queries, std::size_t count, std::int64_t seed) {
  std::ranges::stable_sort(queries, {}, &Query::bucket);
  levels::Random random(seed);
  std::vector<Query> sample;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t first = i * queries.size() / count;
    sample.push_back(queries[first + random.below((i + 1) * queries.size() / count - first)]);
  }
  return sample;
}

}  // namespace

Outcome file_queries(const MeshSet& reference, const Job& job) {
  const QuerySource& source = job.query_source;
  const NavMesh& mesh = *reference.mesh();
  const std::vector<PathQuery> rows =
      read_queries(source.file, {reference.frame, mesh.vertices.front().y});
  const std::string text = read_decoded_file(source.file, "queries", largest_file::queries);
  std::vector<ScenarioRow> published;
  if (is_scenario(source.file, text)) published = scenario_rows(text);

  const bool octile = !published.empty() && is_octile(rows, published);
  const double half = !octile ? 0 : job.level.has_cells ? mesh.grid.cell / 2 : 0.5;
  const Vec3 to_centre = GroundPlane{reference.frame}.point(half, half);
  Outcome outcome;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    Query& query = outcome.queries.emplace_back(
        Query{.from = reference.frame.from_level(rows[i].from + to_centre),
              .to = reference.frame.from_level(rows[i].to + to_centre),
              .name = rows[i].name});
    if (published.empty()) continue;
    query.bucket = published[i].bucket;
    if (published[i].length > 0) query.published = published[i].length;
  }

  const std::string name = std::filesystem::path(source.file).filename().string();
  std::string& description = outcome.facts["source"];
  if (source.sample > 0 && source.sample < std::ssize(rows)) {
    outcome.queries = sample_of(std::move(outcome.queries), source.sample, source.seed);
    description = fmt::format("a sample of {} of the ", source.sample);
  }
  description += fmt::format("{} queries from {}{}", rows.size(), name,
                             octile ? ", between the centres of cells" : "");

  // Euclidean lengths are for a point, on the level as it was published.
  const Settings settings(config_of(job.config, job.plugin_dirs));
  if (!published.empty() && !octile &&
      (job.level.finished || (job.level.is_map && mesh.agent.radius == 0)) &&
      settings.volumes.empty() && settings.input.scale == 1 &&
      settings.input.mirror == InputSettings::Mirror::none) {
    outcome.facts["published"] = name;
  }
  return outcome;
}

}  // namespace navkiln::study
