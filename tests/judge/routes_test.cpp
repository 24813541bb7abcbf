#include <gtest/gtest.h>

#include <navkiln/bake.hpp>
#include <nlohmann/json.hpp>
#include <queue>
#include <set>

#include "judge.hpp"
#include "obstacle_course.hpp"
#include "random.hpp"
#include "support/files.hpp"
#include "support/seed.hpp"
#include "support/thorough.hpp"

namespace navkiln::judge {
namespace {

using nlohmann::json;

const Agent person{.radius = 0.5, .height = 2, .climb = 0.4, .slope = 45};

// A best-first search over a square lattice that has a line from `from` to `to`. The agent's
// clearance is far more than the spacing, so nothing that stops it lies between two points.
bool connects(const Judge& judge, Vec3 from, Vec3 to, double spacing) {
  const double steps = std::ceil(ground_distance(from, to) / spacing);
  const Vec3 ahead = Vec3{to.x - from.x, 0, to.z - from.z} * (1 / steps);
  const Vec3 aside{ahead.z, 0, -ahead.x};
  using Node = std::tuple<double, int, int, double>;  // nearness to the goal, lattice point, height
  std::priority_queue<Node> open;
  std::set<std::tuple<int, int, long>> seen;
  for (open.emplace(-infinity, 0, 0, from.y); !open.empty();) {
    const auto [nearness, i, j, y] = open.top();
    open.pop();
    if (-nearness < spacing) return true;
    for (const auto& [u, v] : {std::pair{i + 1, j}, {i - 1, j}, {i, j + 1}, {i, j - 1}}) {
      Vec3 point = from + ahead * u + aside * v;
      for (const double height : judge.ground_heights(point)) {
        point.y = height;
        if (std::abs(height - y) < 1 && seen.emplace(u, v, std::lround(height * 100)).second &&
            judge.can_stand(point)) {
          open.emplace(-distance(point, to), u, v, height);
        }
      }
    }
  }
  return false;
}

std::filesystem::path cases_dir() { return test::source_dir() / "tests" / "cases" / "true-space"; }

std::vector<std::string> case_names() {
  std::vector<std::string> names;
  for (const json& entry : json::parse(test::read_text(cases_dir() / "cases.json"))) {
    names.push_back(std::filesystem::path(entry.at("level").get<std::string>()).stem().string());
  }
  return names;
}

json case_named(const std::string& name) {
  for (const json& entry : json::parse(test::read_text(cases_dir() / "cases.json"))) {
    if (entry.at("level") == name + ".obj") return entry;
  }
  return {};
}

void expect_agreement(const std::string& name, const levels::Placement& placement) {
  SCOPED_TRACE(testing::Message() << "turned by " << placement.yaw);
  const json entry = case_named(name);
  Agent agent = person;
  agent.radius = entry.value("settings", json::object()).value("agent.radius", agent.radius);
  const Judge judge(levels::placed(read_scene({cases_dir() / (name + ".obj")}), placement), agent);

  const auto list = [&](const char* key) { return entry.value(key, json::array()); };
  const auto at = [&](const json& point) { return placement({point[0], point[1], point[2]}); };
  const auto connected = [&](const json& route) {
    EXPECT_TRUE(judge.can_stand(at(route["from"]))) << route;
    return connects(judge, at(route["from"]), at(route["to"]), agent.radius / 2);
  };
  for (const json& point : list("walkable")) EXPECT_TRUE(judge.can_stand(at(point))) << point;
  for (const json& point : list("blocked")) EXPECT_FALSE(judge.can_stand(at(point))) << point;
  for (const json& route : list("no_routes")) EXPECT_FALSE(connected(route)) << route;

  // These two are about snapping: the agent cannot stand at their goals.
  const bool snaps = name == "goal_on_counter" || name == "goal_beside_thin_wall";
  for (const json& route : list("routes")) EXPECT_EQ(connected(route), !snaps) << route;
}

class JudgedCase : public testing::TestWithParam<std::string> {};

TEST_P(JudgedCase, HasItsAnswersUprightAndTurned) {
  expect_agreement(GetParam(), {});
  levels::Random random(test::seed_from(1));
  for (int i = 0; i < (test::is_thorough() ? 20 : 2); ++i) {
    expect_agreement(GetParam(), {random.between(0, 360),
                                  {random.between(-300, 300), random.between(-50, 50),
                                   random.between(-300, 300)}});
  }
}

INSTANTIATE_TEST_SUITE_P(TrueSpace, JudgedCase, testing::ValuesIn(case_names()),
                         [](const auto& instance) { return instance.param; });

// The lattice is fine enough for the narrowest door, wherever it is. An open pair must be open to
// the strict agent, and a shut one shut to the lenient agent.
TEST(ObstacleCourse, TheJudgeAgreesWithItsPairsAtBothEndsOfTheTolerance) {
  for (int round = 0; round < (test::is_thorough() ? 300 : 12); ++round) {
    const std::uint64_t seed = test::seed_from(round);
    const levels::ObstacleCourse course = levels::obstacle_course(2, seed);
    const Judge for_open(course.scene, strict(person));
    const Judge for_shut(course.scene, lenient(person));
    for (const auto& [from, to, connected, between] : course.pairs) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ": " << between);
      EXPECT_TRUE(for_open.can_stand(from) && for_open.can_stand(to));
      EXPECT_EQ(connects(connected ? for_open : for_shut, from, to, connected ? 0.1 : 0.25),
                connected);
    }
  }
}

}  // namespace
}  // namespace navkiln::judge
