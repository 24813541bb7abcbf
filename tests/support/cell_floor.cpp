#include "support/cell_floor.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "area_costs.hpp"
#include "mesh_index.hpp"
#include "support/meshes.hpp"
#include "support/seed.hpp"

namespace navkiln::test {
namespace {

constexpr double slack = 1e-6;

// The inverse of `place`.
Vec3 in_cells(const CellFloor& floor, Vec3 point) {
  const Vec3 offset = point - floor.origin;
  const double cos = std::cos(floor.angle);
  const double sin = std::sin(floor.angle);
  return {offset.x * cos + offset.z * sin, 0, offset.z * cos - offset.x * sin};
}

// Whether the cells a little to the north-west, north-east, south-west and south-east are floor.
std::array<bool, 4> floor_around(const CellFloor& floor, Vec3 point, double reach = slack) {
  const auto is_floor = [&](double x, double z) {
    return floor.cell(std::floor(point.x + x), std::floor(point.z + z)) != '#';
  };
  return {is_floor(-reach, -reach), is_floor(reach, -reach), is_floor(-reach, reach),
          is_floor(reach, reach)};
}

void add_polygons(const CellFloor& floor, int first, int last, int z,
                  std::vector<PolygonSketch>& polygons) {
  const char letter = floor.cell(first, z);
  const std::string area = letter == '.' ? "ground" : letter == 'm' ? "mud" : "road";
  std::vector<Vec3> ring;
  for (int x = first; x <= last; ++x) ring.push_back(floor.place(x, z + 1));
  for (int x = last; x >= first; --x) ring.push_back(floor.place(x, z));
  if (floor.shapes != CellFloor::Shapes::triangles) {
    polygons.push_back({ring, area});
    return;
  }
  if ((first * first + z) % 3 == 0) std::rotate(ring.begin(), ring.begin() + 1, ring.end());
  polygons.push_back({{ring[0], ring[1], ring[2]}, area});
  polygons.push_back({{ring[0], ring[2], ring[3]}, area});
}

int pick(int choices) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, choices)); }

CellFloor random_floor(int side) {
  CellFloor floor{.shapes = static_cast<CellFloor::Shapes>(pick(3)), .angle = pick(4) * 0.61};
  if (pick(2) == 1) floor.origin = {3e6 + 0.1, 250, -7e6 + 0.7};
  const std::string letters = std::string(".......mmr###").substr(0, 11 + pick(3));
  floor.rows.resize(side);
  for (std::string& row : floor.rows) {
    for (int x = 0; x < side; ++x) row += letters[pick(letters.size())];
  }
  return floor;
}

void try_random_floor(const std::function<void(const Trip&)>& property) {
  constexpr int side = 8;
  const CellFloor floor = random_floor(side);
  const NavMesh mesh = floor.mesh();
  const MeshIndex index(mesh);
  for (const std::string& row : floor.rows) RC_LOG() << row << '\n';

  std::vector<std::pair<Vec3, MeshPoint>> ends;
  for (int i = 0; i < 8; ++i) {
    const int steps = 1 << pick(3);  // to a cell
    const Vec3 spot = Vec3(pick(side * steps + 1), 0, pick(side * steps + 1)) * (1.0 / steps);
    const auto point = index.nearest(floor.place(spot.x, spot.z), {}, nullptr);
    RC_ASSERT(point.has_value() == (floor_around(floor, spot) != std::array<bool, 4>{}));
    if (point) ends.emplace_back(spot, *point);
  }
  for (const auto& [start, from] : ends) {
    for (const auto& [goal, to] : ends) {
      try {
        property({floor, index, from, to});
      } catch (const std::runtime_error& failure) {
        RC_FAIL(fmt::format("from {},{} to {},{}: {}", start.x, start.z, goal.x, goal.z,
                            failure.what()));
      }
    }
  }
}

}  // namespace

NavMesh CellFloor::mesh() const {
  std::vector<PolygonSketch> polygons;
  for (int z = 0; z < std::ssize(rows); ++z) {
    for (int x = 0, last = 1; x < std::ssize(rows[z]); x = last++) {
      if (cell(x, z) == '#') continue;
      while (shapes == Shapes::strips && cell(last, z) == cell(x, z)) ++last;
      add_polygons(*this, x, last, z, polygons);
    }
  }
  return mesh_of(polygons);
}

Vec3 CellFloor::place(double x, double z) const {
  return origin + Vec3{x * std::cos(angle) - z * std::sin(angle), 0,
                       x * std::sin(angle) + z * std::cos(angle)};
}

char CellFloor::cell(int x, int z) const {
  return z >= 0 && z < std::ssize(rows) && x >= 0 && x < std::ssize(rows[z]) ? rows[z][x] : '#';
}

bool CellFloor::in_plain_view(Vec3 from, Vec3 to) const {
  const Vec3 a = in_cells(*this, from);
  const Vec3 b = in_cells(*this, to);
  const double margin = 10 * slack / ground_distance(a, b);
  std::vector<double> cuts{0, 1};  // where the segment meets grid lines
  for (const auto& [start, end] : {std::pair{a.x, b.x}, std::pair{a.z, b.z}}) {
    if (std::abs(end - start) < slack) continue;
    for (int line = std::ceil(std::min(start, end)); line < std::max(start, end); ++line) {
      const double cut = (line - start) / (end - start);
      if (cut > margin && cut < 1 - margin) cuts.push_back(cut);
    }
  }
  std::sort(cuts.begin(), cuts.end());
  for (std::size_t i = 1; i < cuts.size(); ++i) {
    const Vec3 middle = lerp(a, b, (cuts[i - 1] + cuts[i]) / 2);
    if (floor_around(*this, middle) == std::array<bool, 4>{}) return false;
    // A stretch whose middle is within the slack can end twice as far inside a hole.
    const auto [nw, ne, sw, se] = floor_around(*this, lerp(a, b, cuts[i]), 3 * slack);
    if (cuts[i] < 1 && nw == se && ne == sw && nw != ne) return false;
  }
  return true;
}

AreaCosts mixed_costs(const NavMesh& mesh) { return costs_on(mesh, {{"mud", 4}, {"road", 0.5}}); }
AreaCosts uniform_costs(const NavMesh& mesh) { return costs_on(mesh, {}); }

bool Trip::on_one_island() const {
  const auto& polygons = queries.mesh().original->polygons;
  return polygons[from.polygon].island == polygons[to.polygon].island;
}

double Trip::cost_of(const Array<MeshPoint>& path, const AreaCosts& costs) const {
  require(path.size() > 1 && path.front().position == from.position &&
              path.back().position == to.position,
          "the path has both ends");
  double cost = 0;
  for (std::size_t i = 1; i < path.size(); ++i) {
    require(floor.in_plain_view(path[i - 1].position, path[i].position), "it stays on the floor");
    cost += queries.walk_straight(path[i - 1], path[i], costs, nullptr).value_or(infinity);
  }
  require(cost < infinity, "one can walk straight from each point to the next");
  return cost;
}

void for_random_trips(const std::function<void(const Trip&)>& property) {
  const rc::detail::TestResult result =
      rc::detail::checkTestable([&] { try_random_floor(property); }, rc::detail::TestMetadata{},
                                rc::detail::TestParams{.seed = seed_from(1), .maxSuccess = 100});
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << message.str();
}

void require(bool holds, const char* fact) {
  if (!holds) throw std::runtime_error(std::string("it is false that ") + fact);
}

}  // namespace navkiln::test
