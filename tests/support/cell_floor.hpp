#pragma once

#include <functional>
#include <navkiln/mesh_queries.hpp>
#include <string>
#include <vector>

namespace navkiln::test {

// A level floor of unit cells, which may be turned and far from the origin. It knows by brute force
// where one can walk.
struct CellFloor {
  enum class Shapes : std::uint8_t { squares, triangles, strips };  // strips have straight corners

  // A row for each z, a letter for each x: '.' is ground, 'm' mud, 'r' road and '#' a hole.
  std::vector<std::string> rows;
  Shapes shapes = Shapes::squares;
  double angle = 0;
  Vec3 origin;

  [[nodiscard]] NavMesh mesh() const;
  [[nodiscard]] Vec3 place(double x, double z) const;
  [[nodiscard]] char cell(int x, int z) const;

  // Whether a segment stays on the floor, and passes between no two holes that meet at a corner.
  [[nodiscard]] bool in_plain_view(Vec3 from, Vec3 to) const;
};

// Mud costs 4 and road 0.5.
AreaCosts mixed_costs(const NavMesh& mesh);
AreaCosts uniform_costs(const NavMesh& mesh);

// Two points on a random floor. Many lie on edges and vertices.
struct Trip {
  const CellFloor& floor;
  const MeshQueries& queries;
  MeshPoint from;
  MeshPoint to;

  [[nodiscard]] bool on_one_island() const;

  // The cost of a path between the two, which must be walkable.
  [[nodiscard]] double cost_of(const Array<MeshPoint>& path, const AreaCosts& costs) const;
};

// Checks a property of trips on random floors, the same in every run, and shrinks one that fails.
void for_random_trips(const std::function<void(const Trip&)>& property);

// For use in a property.
void require(bool holds, const char* fact);

}  // namespace navkiln::test
