#include "streaming.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <navkiln/navkiln.hpp>
#include <numeric>

#include "child.hpp"
#include "files.hpp"
#include "levels.hpp"
#include "process.hpp"
#include "random.hpp"
#include "report.hpp"
#include "stopwatch.hpp"
#include "system_memory.hpp"
#include "transforms.hpp"

namespace navkiln::bench {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

constexpr double square_side = 1000;
constexpr std::size_t budget = std::size_t{256} << 20;
constexpr int far_trips = 20;
constexpr int near_trips = 1000;

// A folder that goes when the measurement ends.
struct Site {
  fs::path folder = fs::path(NAVKILN_BUILD_DIR) / "streaming";

  Site() { fs::create_directories(folder); }
  ~Site() {
    std::error_code ignored;
    fs::remove_all(folder, ignored);
  }
};

std::vector<fs::path> numbered(const fs::path& folder, int count, const char* extension) {
  std::vector<fs::path> files;
  files.reserve(count);
  for (int i = 0; i < count; ++i) files.push_back(folder / fmt::format("{}.{}", i, extension));
  return files;
}

// Between the borders of fields, where nothing stands.
std::vector<PathQuery> trips(int count, Vec3 low, double side) {
  levels::Random random(1);
  const auto spot = [&] {
    const double x = random.between(0, side);
    const double z = random.between(0, side);
    return low + Vec3{100 * std::floor(x / 100) + 4, 0, z};
  };
  std::vector<PathQuery> queries;
  queries.reserve(count);
  for (int i = 0; i < count; ++i) queries.push_back({spot(), spot()});
  return queries;
}

Json measure(const World& world, const std::vector<PathQuery>& queries) {
  std::vector<double> costs;
  costs.reserve(queries.size());
  Stopwatch stopwatch;
  for (const PathQuery& query : queries) {
    const Path path = world.find_path(query.from, query.to);
    if (!path) throw Error(fmt::format("a path is {}", to_string(path.status)));
    costs.push_back(path.cost);
  }
  return {{"ms", stopwatch.lap_ms() / static_cast<double>(queries.size())}, {"costs", costs}};
}

Json query(const fs::path& file, double side, bool is_streamed) {
  Stopwatch stopwatch;
  World world =
      is_streamed ? World(MeshStream(MeshSource::file(file), budget)) : World(MeshSet::load(file));
  Json result = {{"open_ms", stopwatch.lap_ms()}};
  const double far = side - 4;
  result["corners"] = measure(world, {{{4, 0, 4}, {far, 0, far}}, {{far, 0, 4}, {4, 0, far}}});
  result["far"] = measure(world, trips(far_trips, {}, side));
  const std::vector<PathQuery> near = trips(near_trips, {400, 0, 400}, 200);
  result["near"] = measure(world, near);
  world.set_anchors({{{500, 0, 500}, 300}});
  world.prepare();
  result["anchored"] = measure(world, near);
  return result;
}

Json run_step(const Json& job) {
  const fs::path folder = job["folder"].get<std::string>();
  const int kilometres = job["kilometres"];
  const std::vector<fs::path> parts = numbered(folder, job["shards"], "navkiln");
  const fs::path file = folder / "world.navkiln";
  if (job["step"] == "shard") {
    const Shard shard{job["index"], job["shards"]};
    bake(numbered(folder, kilometres * kilometres, "obj"), {}, {.shard = shard})
        .meshes.save(parts[shard.index]);
  } else if (job["step"] == "join") {
    join_parts(parts).meshes.save(file, 0);
  } else {
    return query(file, kilometres * square_side, job["step"] == "streamed");
  }
  return Json::object();
}

std::string query_table(const Json& streamed, const Json& whole) {
  const auto number = [](const Json& value) {
    return fmt::format(fmt::runtime(value < 100 ? "{:.3g}" : "{:.0f}"), value.get<double>());
  };
  std::vector<std::vector<std::string>> rows{
      {"", "Streamed", "Whole", "Mean cost ratio", "Worst"},
      {"Opening, ms", number(streamed["open_ms"]), number(whole["open_ms"]), "", ""},
      {"Peak memory of the process, MB", number(streamed["mb"]), number(whole["mb"]), "", ""}};
  for (const auto& [key, label] : {std::pair("corners", "Corner to corner, ms"),
                                   {"far", "Anywhere to anywhere, ms"},
                                   {"near", "Within 200 m square, ms"},
                                   {"anchored", "The same near an anchor, ms"}}) {
    std::vector<double> ratios = streamed[key]["costs"];
    for (std::size_t i = 0; i < ratios.size(); ++i)
      ratios[i] /= whole[key]["costs"][i].get<double>();
    const double mean =
        std::reduce(ratios.begin(), ratios.end()) / static_cast<double>(ratios.size());
    rows.push_back({label, number(streamed[key]["ms"]), number(whole[key]["ms"]),
                    fmt::format("{:.4f}", mean), fmt::format("{:.4f}", std::ranges::max(ratios))});
  }
  return markdown_table(rows);
}

}  // namespace

std::string report_streaming(int kilometres) {
  const Site site;
  const std::vector<fs::path> squares = numbered(site.folder, kilometres * kilometres, "obj");
  for (int square = 0; square < kilometres * kilometres; ++square) {
    const auto [row, column] = std::div(square, kilometres);
    replace_file(squares[square], levels::to_obj(levels::countryside(square_side, column, row, 1)));
  }
  const int shards = std::max(2, kilometres);
  const auto step = [&](const char* name, int index = 0) {
    fmt::print(stderr, "Measuring {} {}\n", name, index);
    return ask_child(streaming_step_flag, {{"step", name},
                                           {"index", index},
                                           {"shards", shards},
                                           {"kilometres", kilometres},
                                           {"folder", site.folder.string()}});
  };
  double shard_seconds = 0;
  double shard_mb = 0;
  for (int index = 0; index < shards; ++index) {
    const Json shard = step("shard", index);
    shard_seconds = std::max<double>(shard_seconds, shard["seconds"]);
    shard_mb = std::max<double>(shard_mb, shard["mb"]);
  }
  const Json join = step("join");
  const Json streamed = step("streamed");
  const fs::path file = site.folder / "world.navkiln";
  return fmt::format(
      "{} km² of countryside, with {} polygons, in a file of {:.0f} MB. Each of {} shards took at "
      "most "
      "{:.0f} s and {:.0f} MB, and `join` {:.0f} s and {:.0f} MB.\n\n{}",
      kilometres * kilometres, MeshStream(MeshSource::file(file)).summary().polygons,
      in_megabytes(fs::file_size(file)), shards, shard_seconds, shard_mb,
      join["seconds"].get<double>(), join["mb"].get<double>(),
      query_table(streamed, step("whole")));
}

void run_streaming_step() {
  const Mailbox mailbox = Mailbox::from_parent();
  Stopwatch stopwatch;
  Json result = run_step(Json::parse(mailbox.get()));
  result["seconds"] = stopwatch.lap_ms() / 1000;
  result["mb"] = in_megabytes(peak_memory());
  mailbox.put(result.dump());
}

}  // namespace navkiln::bench
