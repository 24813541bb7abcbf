#include <fmt/core.h>

#include <algorithm>
#include <navkiln/export_mesh.hpp>
#include <navkiln/kit/geometry/bounds.hpp>

#include "commands.hpp"
#include "crowd_report.hpp"
#include "failures.hpp"
#include "inputs.hpp"
#include "progress_bar.hpp"
#include "query_inputs.hpp"
#include "settings.hpp"
#include "text.hpp"
#include "thinned_tracks.hpp"
#include "track_file.hpp"

namespace navkiln::cli {
namespace {

namespace fs = std::filesystem;

double parse_seconds(const std::string& text) {
  constexpr double most = 1e9;
  const auto numbers = parse_numbers(text);
  if (numbers && numbers->size() == 1 && numbers->front() >= 0 && numbers->front() <= most)
    return numbers->front();
  throw Error(fmt::format("--seconds {}: this is no time that a crowd can run for", text),
              "give a number from 0 to 1000000000, like --seconds 60 or --seconds 2.5");
}

// Neither need exist yet.
bool are_one_file(const fs::path& one, const fs::path& other) {
  std::error_code ignored;
  return fs::equivalent(one, other, ignored) ||
         fs::weakly_canonical(fs::absolute(one), ignored) ==
             fs::weakly_canonical(fs::absolute(other), ignored);
}

void check_outputs(const Arguments& arguments) {
  check_output(arguments);
  if (arguments.output) require_picture(*arguments.output, "what -o shows of a crowd");
  if (!arguments.tracks) return;
  check_output(arguments, "--tracks", *arguments.tracks);
  if (arguments.output && are_one_file(*arguments.tracks, *arguments.output)) {
    throw Error(*arguments.tracks + ": --tracks and -o name the same file",
                "give each a name of its own");
  }
  if (fs::path(*arguments.tracks).extension() == ".navkiln") {
    throw Error(*arguments.tracks + ": that is the name of a mesh, and tracks are CSV",
                "end the name in .csv");
  }
}

void run_for(double seconds, CrowdRun& run, const std::optional<std::string>& tracks_file,
             std::optional<judge::ThinnedTracks>& thinned) {
  std::optional<TrackFile> tracks;
  if (tracks_file) tracks.emplace(*tracks_file);
  const auto steps = static_cast<std::uint64_t>(steps_in(seconds, run.rate()));
  const std::uint64_t steps_between_news = std::clamp<std::uint64_t>(steps / 100, 1, 300);
  ProgressBar progress;
  while (true) {
    if (tracks) tracks->add(run.steps(), run.sightings());
    if (thinned) {
      for (const auto& [agent, position] : run.sightings()) thinned->add(agent, position);
    }
    if (run.steps() == steps || run.is_empty()) break;
    if (run.steps() % steps_between_news == 0) {
      progress.show("walking", run.steps(), steps,
                    fmt::format("{:.0f} s, {} arrived", run.seconds(), run.arrived()));
    }
    run.step();
  }
  if (tracks) tracks->finish();
}

// For each agent that did not arrive, the search from where it stands.
std::vector<Path> ways_left(const World& world, const CrowdRun& run,
                            std::span<const PathQuery> queries, const PathOptions& options) {
  std::vector<Path> ways(queries.size(), Path{.status = PathStatus::ok});
  for (std::size_t agent = 0; agent < queries.size(); ++agent) {
    const Outcome& outcome = run.outcomes()[agent];
    if (outcome.arrival_time) continue;
    const Place from = outcome.place.value_or(MeshPoint{queries[agent].from});
    world.find_path(from, queries[agent].to, options, ways[agent]);
  }
  return ways;
}

// A picture marks a route as cut short if a failure starts where it ends.
std::vector<Path> as_routes(const judge::ThinnedTracks& tracks, const CrowdRun& run,
                            std::vector<Path> ways) {
  for (std::size_t agent = 0; agent < ways.size(); ++agent) {
    Path& way = ways[agent];
    way.points = tracks.of(agent);
    if (way.points.empty() || run.outcomes()[agent].arrival_time) continue;
    way.points.push_back(way.ends[0].position);
    way.status = PathStatus::partial;
  }
  return ways;
}

}  // namespace

Exit run_crowd(const Arguments& arguments) {
  const double seconds = parse_seconds(arguments.seconds.value_or(""));
  const PathOptions options = options_of(arguments);
  Config config = config_of(arguments);
  if (options.snap) {
    config.set(fmt::format("query.snap={},{}", options.snap->across, options.snap->height));
  }
  check_outputs(arguments);
  const MeshSet meshes = load_mesh(arguments);
  if (arguments.tracks) meshes.refuse_to_replace_source(*arguments.tracks);
  // A fault in the picture's settings must not wait for the end of a long run.
  if (arguments.output) static_cast<void>(Settings(meshes, config).writer_for(*arguments.output));

  const World world = open_world(arguments, meshes, config, edits_of(arguments));
  std::vector<std::string> warnings = world.warnings();
  std::ranges::copy(world.warnings_for({.avoid = options.avoid, .require = options.require}),
                    std::back_inserter(warnings));
  print_warnings(warnings);

  const std::vector<PathQuery> queries = queries_of(arguments, world);
  CrowdRun run(world, queries, options, arguments.threads);
  std::optional<judge::ThinnedTracks> thinned;
  if (arguments.output) {
    thinned.emplace(
        queries.size(),
        judge::tolerance_for_picture(kit::bounds_of(world.mesh().vertices), world.agent().height));
  }
  run_for(seconds, run, arguments.tracks, thinned);

  std::vector<Path> ways = ways_left(world, run, queries, options);
  if (arguments.output && thinned) {
    print_warnings(export_mesh(edited_set(world, meshes), *arguments.output, config,
                               {arguments.agent, as_routes(*thinned, run, ways), options}));
  }
  CrowdReport report{.run = run, .queries = queries, .warnings = std::move(warnings)};
  for (Answer& answer : explained(world, meshes, config, options, queries, std::move(ways)))
    report.reasons.push_back(std::move(answer.reason));

  if (arguments.json) {
    print_crowd_json(report);
  } else {
    print_crowd(report);
    for (const auto& file : {arguments.tracks, arguments.output}) {
      if (file) fmt::print("wrote {}\n", *file);
    }
  }
  if (!arguments.require_all || run.arrived() == queries.size()) return Exit::done;
  print_unmet(report);
  return Exit::answer_is_no;
}

}  // namespace navkiln::cli
