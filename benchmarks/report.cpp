#include "report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <thread>

namespace navkiln::bench {
namespace {

using Row = std::vector<std::string>;

std::string fixed(double value, int decimals) { return fmt::format("{:.{}f}", value, decimals); }

Row start_row(const Measurement& measurement, const Row& cells) {
  Row row{measurement.level, fmt::format("{}", measurement.cell)};
  row.insert(row.end(), cells.begin(), cells.end());
  return row;
}

std::string time_table(const std::vector<Measurement>& measurements) {
  std::vector<Row> rows{
      {"Level", "Cell", "Triangles", "navkiln ms", "Recast ms", "Speed-up", "All cores ms"}};
  for (const Measurement& measurement : measurements) {
    const auto& [ours, all_cores_ms, recast] = measurement.bakes;
    rows.push_back(start_row(
        measurement,
        {std::to_string(measurement.triangles), fixed(ours.bake_ms, 1), fixed(recast.bake_ms, 1),
         fixed(recast.bake_ms / ours.bake_ms, 2), fixed(all_cores_ms, 1)}));
  }
  return markdown_table(rows);
}

std::string mesh_table(const std::vector<Measurement>& measurements) {
  std::vector<Row> rows{{"Level", "Cell", "Polygons", "Recast's", "Ratio", "At six corners", "Area",
                         "Recast's", "Ratio"}};
  for (const Measurement& measurement : measurements) {
    const MeshSummary ours = summarize(*measurement.bakes.ours.meshes.mesh());
    const peers::RecastResult& recast = measurement.bakes.recast;
    rows.push_back(
        start_row(measurement,
                  {std::to_string(ours.polygons), std::to_string(recast.polygons),
                   fixed(1.0 * ours.polygons / recast.polygons, 2),
                   fixed(1.0 * measurement.queries.detour_polygons / recast.polygons, 2),
                   fixed(ours.area, 0), fixed(recast.area, 0), fixed(ours.area / recast.area, 3)}));
  }
  return markdown_table(rows);
}

// Stages are grouped where Recast does several in one call.
struct StageGroup {
  std::string title;
  std::vector<std::string> stages;

  [[nodiscard]] double ms(const std::map<std::string, double>& stage_ms) const {
    double sum = 0;
    for (const std::string& stage : stages) {
      if (const auto found = stage_ms.find(stage); found != stage_ms.end()) sum += found->second;
    }
    return sum;
  }
};

std::string stage_table(const std::vector<Measurement>& measurements) {
  const std::vector<StageGroup> groups{{"Voxelize", {"tiles", "voxelizer"}},
                                       {"Filter", {"filters"}},
                                       {"Open field", {"open_field"}},
                                       {"Erode", {"erosion", "markers"}},
                                       {"Regions", {"regions"}},
                                       {"Contours", {"contours", "walls", "simplifier"}},
                                       {"Polygons", {"partition", "merge"}},
                                       {"Detail", {"detail"}},
                                       {"Stitch, passes", {"stitch", "wall_panels", "passes"}}};
  std::vector<Row> rows{{"Level", "Cell"}};
  for (const StageGroup& group : groups) rows.front().push_back(group.title);
  rows.front().emplace_back("Other");

  for (const Measurement& measurement : measurements) {
    const BakeComparison& bakes = measurement.bakes;
    Row cells;
    double other_ms = bakes.ours.bake_ms;
    for (const StageGroup& group : groups) {
      const double ours = group.ms(bakes.ours.stage_ms);
      const double recast = group.ms(bakes.recast.stage_ms);
      cells.push_back(fixed(ours, 1) + (recast > 0 ? " / " + fixed(recast, 1) : ""));
      other_ms -= ours;
    }
    cells.push_back(fixed(other_ms, 1));
    rows.push_back(start_row(measurement, cells));
  }
  return markdown_table(rows);
}

std::string query_table(const std::vector<Measurement>& measurements) {
  std::vector<Row> rows{{"Level", "Cell", "Polygons", "navkiln us", "Detour us", "Speed-up",
                         "Length ratio", "Missed"}};
  for (const Measurement& measurement : measurements) {
    const QueryComparison& queries = measurement.queries;
    const std::size_t polygons = measurement.bakes.ours.meshes.mesh()->polygons.size();
    rows.push_back(start_row(
        measurement, {fmt::format("{} / {}", polygons, queries.detour_polygons),
                      fixed(queries.ours_us, 1), fixed(queries.detour_us, 1),
                      fixed(queries.detour_us / queries.ours_us, 2), fixed(queries.length_ratio, 3),
                      fmt::format("{} / {}", queries.ours_missed, queries.detour_missed)}));
  }
  return markdown_table(rows);
}

}  // namespace

std::string markdown_table(const std::vector<Row>& rows) {
  std::vector<std::size_t> widths(rows.front().size(), 3);
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  const auto line = [&](const Row& row) {
    std::string text = fmt::format("| {:<{}} |", row[0], widths[0]);
    for (std::size_t i = 1; i < row.size(); ++i)
      text += fmt::format(" {:>{}} |", row[i], widths[i]);
    return text + "\n";
  };
  Row rule{std::string(widths[0], '-')};
  for (std::size_t i = 1; i < widths.size(); ++i) {
    rule.push_back(std::string(widths[i] - 1, '-') + ":");
  }

  std::string table = line(rows.front()) + line(rule);
  for (std::size_t i = 1; i < rows.size(); ++i) table += line(rows[i]);
  return table;
}

std::string describe_machine() {
  std::string name = "An unnamed processor";
  std::ifstream cpuinfo("/proc/cpuinfo");
  for (std::string line; std::getline(cpuinfo, line);) {
    const std::size_t colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos) name = line.substr(colon + 2);
  }
  return fmt::format("{}, {} hardware threads", name, std::thread::hardware_concurrency());
}

std::string report(const std::vector<Measurement>& measurements) {
  return "## Bake time\n\n"
         "On one thread, from the loaded scene to the finished mesh. Speed-up is the peer's time "
         "over navkiln's.\nThe last column is navkiln on every core.\n\n" +
         time_table(measurements) +
         "\n## Meshes\n\nRatios are navkiln's over Recast's. Recast's polygons have at most six "
         "corners, and navkiln's may have more,\nso their ratio is given again with navkiln's cut "
         "to six.\n\n" +
         mesh_table(measurements) +
         "\n## Stages\n\nIn ms on one thread, as navkiln / Recast. Recast bakes one tile, so it "
         "has nothing to stitch.\n\n" +
         stage_table(measurements) +
         "\n## Queries\n\n"
         "Mean microseconds on one thread, from snapping to the straightened path, between points "
         "of the largest island.\nDetour searches navkiln's polygons, cut to six corners. Pairs of "
         "numbers are navkiln / Detour.\nLength ratio is the mean of navkiln's length over "
         "Detour's, seen from above.\n\n" +
         query_table(measurements);
}

}  // namespace navkiln::bench
