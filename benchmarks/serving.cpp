#include "serving.hpp"

#include <fmt/core.h>

#include <navkiln/navkiln.hpp>

#include "levels.hpp"
#include "load.hpp"

namespace navkiln::bench {
namespace {

constexpr int connections = 64;
constexpr int idle_connections = 1000;
constexpr std::size_t trip_count = 10000;
constexpr std::size_t instance_count = 100;
constexpr std::size_t paths_for_an_edit = 20;
constexpr std::size_t crates_in_an_instance = 4;
constexpr std::uint64_t long_run = 1'000'000;

using Requests = std::vector<HttpRequest>;

std::string json_of(Vec3 point) {
  return fmt::format("[{:.3f},{:.3f},{:.3f}]", point.x, point.y, point.z);
}

std::string instance(std::size_t number) {
  return fmt::format("/v1/maps/map/instances/{}", number % instance_count);
}

// Seeded, and each has a path, so that none is answered without a search.
std::vector<PathQuery> trips_on(const World& world) {
  std::vector<PathQuery> trips;
  for (std::uint64_t seed = 0; trips.size() < trip_count; ++seed) {
    const std::vector<SurfacePoint> ends = world.random_points(2, {.seed = seed});
    if (ends.empty()) throw Error("the mesh is empty", "check the --set options");
    if (ends[0].island == ends[1].island) trips.push_back({ends[0].position, ends[1].position});
  }
  return trips;
}

HttpRequest path_request(const std::string& place, const PathQuery& trip) {
  return {"POST", place + "/path",
          fmt::format(R"({{"from":{},"to":{}}})", json_of(trip.from), json_of(trip.to))};
}

// Each list of edits moves a crate, and adds and removes another.
Requests with_edits(const std::vector<PathQuery>& trips) {
  Requests requests;
  for (std::size_t i = 0; i < trips.size(); ++i) {
    requests.push_back(path_request(instance(i), trips[i]));
    if (i % paths_for_an_edit != 0) continue;
    const std::size_t edit = i / paths_for_an_edit;
    const auto crate = [&](const std::string& name, Vec3 place) {
      return fmt::format(R"({{"add":"{}","box":{{"centre":{},"size":[1,2,1],"yaw":{}}}}})", name,
                         json_of(place), edit);
    };
    const std::string name = fmt::format("crate{}", edit / instance_count % crates_in_an_instance);
    requests.push_back({"POST", instance(edit) + "/edits",
                        fmt::format(R"([{},{},{{"remove":"brief"}}])", crate(name, trips[i].from),
                                    crate("brief", trips[i].to))});
  }
  return requests;
}

std::string row(const std::string& name, const LoadResult& result) {
  return fmt::format("| {} | {:.0f} | {:.2f} | {:.2f} | {} |\n", name,
                     result.requests / result.seconds, result.median_ms, result.p99_ms,
                     result.errors);
}

std::string report_memory(const ServerUnderLoad& server, const Requests& requests, int seconds) {
  std::string table = "| Further requests, with edits | Resident MB | Errors |\n|--:|--:|--:|\n";
  table += fmt::format("| 0 | {:.1f} | 0 |\n", server.resident_megabytes());
  for (std::uint64_t count = 0; count < long_run;) {
    fmt::print(stderr, "Watching memory: {} of {} requests\n", count, long_run);
    const LoadResult result = server.load(requests, connections, seconds);
    count += result.requests;
    table +=
        fmt::format("| {} | {:.1f} | {} |\n", count, server.resident_megabytes(), result.errors);
  }
  return table;
}

}  // namespace

std::string report_serving(const std::filesystem::path& data_dir, const Config& config,
                           int seconds) {
  const std::filesystem::path dungeon = data_dir / "levels/dungeon.obj";
  const bool has_dungeon = std::filesystem::exists(dungeon);
  const MeshSet meshes =
      bake_scene(has_dungeon ? read_scene({dungeon}) : levels::sample().scene, config).meshes;
  const std::vector<PathQuery> trips = trips_on(World(meshes));
  Requests paths;
  for (const PathQuery& trip : trips) paths.push_back(path_request("/v1/maps/map", trip));
  Requests instances;
  for (std::size_t i = 0; i < instance_count; ++i) instances.push_back({"PUT", instance(i)});
  const Requests mixed = with_edits(trips);

  ServerUnderLoad server(meshes);
  std::string text = fmt::format(
      "# The server, on {}\n\nwrk on the same machine, over {} connections on loopback, in runs of "
      "{} s.\n\n"
      "| Requests | A second | Median ms | 99th percentile ms | Errors |\n|---|--:|--:|--:|--:|\n",
      has_dungeon ? "dungeon.obj" : "the sample level", connections, seconds);
  text += row("`/healthz`: HTTP alone", server.load({{"GET", "/healthz"}}, connections, seconds));
  text += row("Paths", server.load(paths, connections, seconds));
  server.add_idle_connections(idle_connections);
  text += row(fmt::format("Paths, after {} idle connections", idle_connections),
              server.load(paths, connections, seconds));
  (void)server.load(instances, 1, 1);
  text += row(fmt::format("Paths on {} instances, with a list of edits for every {}",
                          instance_count, paths_for_an_edit),
              server.load(mixed, connections, seconds));
  return text + "\n" + report_memory(server, mixed, seconds);
}

}  // namespace navkiln::bench
