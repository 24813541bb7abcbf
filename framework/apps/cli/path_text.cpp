#include "path_text.hpp"

#include <fmt/core.h>

#include "text.hpp"

namespace navkiln::cli {
namespace {

std::string sizes_of(const Path& path) {
  return fmt::format("length {}, cost {}, {}", short_number(path.length), short_number(path.cost),
                     counted(path.points.size(), "point"));
}

std::string title_of(const Answer& answer, std::size_t index) {
  const std::string& name = answer.query.name;
  return fmt::format("query {}{}", index + 1, name.empty() ? "" : " (" + one_line(name) + ")");
}

// A mesh lies a little off the level's floor, and its border is only as exact as its cells.
bool is_noticeable(Vec3 offset, const NavMesh& mesh) {
  const Agent& agent = mesh.agent;
  return ground_distance({}, offset) > std::max(agent.radius, mesh.grid.cell) / 4 ||
         std::abs(offset.y) > std::max(agent.climb, agent.height / 8);
}

// A line for each end that moved noticeably or, with `always`, for each that is on the mesh.
void print_snaps(const World& world, const Answer& answer, bool always) {
  const std::array given{answer.query.from, answer.query.to};
  for (std::size_t i = 0; i < given.size(); ++i) {
    const MeshPoint& end = answer.path.ends[i];
    if (!end.polygon.valid()) continue;
    if (!always && !is_noticeable(world.frame().from_level(end.position - given[i]), world.mesh()))
      continue;
    fmt::print("  the {} snapped {}, to {}\n", i == 0 ? "start" : "goal",
               short_number(answer.path.snapped[i]), point_text(end.position));
  }
}

void print_points(const Path& path) {
  auto link = path.links.begin();
  for (std::size_t i = 0; i < path.points.size(); ++i) {
    fmt::print("  {}\n", point_text(path.points[i]));
    if (link != path.links.end() && link->point == i) fmt::print("  link {}\n", link++->name);
  }
}

void print_polygons(const Path& path) {
  if (path.polygons.empty()) return;
  fmt::print("  polygons:");
  for (const PolygonId polygon : path.polygons) fmt::print(" {}", polygon.value);
  fmt::print("\n");
}

void print_reason(const Answer& answer) {
  if (!answer.reason.empty()) fmt::print("{}", labelled("  why", answer.reason));
}

}  // namespace

void print_path(const World& world, const Answer& answer) {
  const Path& path = answer.path;
  if (path) {
    fmt::print("{}: {}\n", to_string(path.status), sizes_of(path));
    print_points(path);
    print_polygons(path);
    print_reason(answer);
  } else {
    fmt::print("{}", labelled(to_string(path.status), answer.reason));
  }
  print_snaps(world, answer, false);
}

void print_queries(const World& world, const QueryResults& results) {
  const std::vector<Answer>& answers = results.answers;
  for (std::size_t i = 0; i < answers.size(); ++i) {
    const Path& path = answers[i].path;
    fmt::print("{}: {}{}\n", title_of(answers[i], i), to_string(path.status),
               path ? ", " + sizes_of(path) : "");
    print_polygons(path);
    print_reason(answers[i]);
    print_snaps(world, answers[i], path.status != PathStatus::ok);
  }
  fmt::print("{} of {} found, in {:.1f} us a query\n", answers.size() - results.failures(),
             counted(answers.size(), "path"), results.mean_us);
}

void print_unmet(const QueryResults& results) {
  constexpr std::size_t most_listed = 20;
  const std::size_t failures = results.failures();
  std::string message = fmt::format("no path for {} of {}", failures, results.answers.size());
  for (std::size_t i = 0, listed = 0; i < results.answers.size() && listed < most_listed; ++i) {
    const Answer& answer = results.answers[i];
    if (answer.path.status == PathStatus::ok) continue;
    message += fmt::format("\n{}: {}", title_of(answer, i),
                           answer.reason.substr(0, answer.reason.find('\n')));
    ++listed;
  }
  if (failures > most_listed) message += fmt::format("\nand {} more", failures - most_listed);
  std::fflush(stdout);  // in a log that has both streams, this comes last
  print_message("--require-all", message);
}

}  // namespace navkiln::cli
