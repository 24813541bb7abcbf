#include "workbench.hpp"

#include <stdexcept>

#include "support/files.hpp"

namespace navkiln::fuzz {
namespace {

const test::ScratchDir& scratch() {
  static const test::ScratchDir dir;
  return dir;
}

std::vector<Vec3> places_on(const WorldView& world) {
  constexpr std::size_t most = 4;
  const NavMesh& mesh = world.mesh();
  const std::size_t count = std::min(most, mesh.polygons.size());
  std::vector<Vec3> places;
  for (std::size_t i = 0; i < count; ++i) {
    const PolygonId polygon(i * mesh.polygons.size() / count);
    const Vec3 corner = mesh.start(mesh.polygons[polygon].corners.first);
    places.push_back(world.frame().to_level(i == 1 ? corner : mesh.centre(polygon)));
  }
  return places;
}

// The planner `grid` rightly takes long over millions of cells, which would count as a hang.
Config with_few_cells(const NavMesh& mesh) {
  constexpr double most_across = 256;
  Bounds bounds;
  for (const Vec3 vertex : mesh.vertices) bounds.add(vertex);
  const double cell = bounds.empty() ? 0 : ground_distance(bounds.low, bounds.high) / most_across;
  Config config;
  if (cell > mesh.grid.cell) config.set("planner.grid.cell=" + std::to_string(cell));
  return config;
}

}  // namespace

std::filesystem::path scratch_file(const std::string& name) { return scratch() / name; }

std::filesystem::path write_file(const std::string& name, const std::string& content) {
  std::filesystem::remove(scratch_file(name));  // writing over a file waits for the disk
  return scratch().write(name, content);
}

void require_no_path(const std::string& input) {
  for (const char* slash : {"/", "2f", "2F"}) {
    if (input.find(slash) != std::string::npos) throw Error("the input may name a path");
  }
}

void require(bool holds, const std::string& fact) {
  if (!holds) throw std::logic_error("this does not hold: " + fact);
}

const char* const courtyard_json = R"({"up": "y",
"agent": {"radius": 0.5, "height": 2, "climb": 0.4, "slope": 45},
"vertices": [[0,0,0], [0,0,12], [12,0,12], [12,0,0], [4,0,4], [4,0,8], [8,0,8], [8,0,4],
  [18,3,12], [18,3,0], [1,5,1], [1,5,3], [9,5,1]],
"polygons": [{"vertices": [0,1,5,4], "neighbours": [-1,1,-1,3]},
  {"vertices": [1,2,6,5], "neighbours": [-1,2,-1,0], "area": "mud"},
  {"vertices": [2,3,7,6], "neighbours": [4,3,-1,1], "attributes": {"cover": 1}},
  {"vertices": [3,0,4,7], "neighbours": [-1,0,-1,2]},
  {"vertices": [3,2,8,9], "neighbours": [2,-1,-1,-1]},
  {"vertices": [10,11,12], "neighbours": [-1,-1,-1], "detail": [[[1,5,1], [1,5,3], [9,5,1]]]}],
"links": [{"name": "ladder", "from": [2,0,6], "to": [2,5,2], "both_ways": true, "cost": 9}]})";

const MeshSet& courtyard() {
  static const MeshSet meshes = import_file(write_file("courtyard.json", courtyard_json)).meshes;
  return meshes;
}

void ask_everything(const WorldView& world) {
  const std::vector<Vec3> places = places_on(world);
  for (std::size_t i = 0; i < places.size(); ++i) {
    const Vec3 from = places[i];
    const Vec3 to = places[(i + places.size() / 2) % places.size()];
    const Path path = world.find_path(from, to, {.partial = true, .follow_ground = i % 2 == 0});
    (void)world.check_path(path);
    (void)world.height(from);
    (void)world.raycast(from, to);
    (void)world.move(from, to);
    (void)world.nearest_wall(from);
  }
  if (places.empty()) return;
  (void)world.random_points(2, {.centre = places.front(), .radius = 9, .reachable = true});
}

void play_on(const MeshSet& meshes) {
  for (const auto& mesh : meshes.meshes) {
    (void)summarize(*mesh, meshes.frame);
    World world(meshes, with_few_cells(*mesh), mesh->agent.name);
    ask_everything(world);
    if (mesh->polygons.empty()) continue;
    world.add("crate", shape::Box{places_on(world).front(), {1, 2, 1}, 30});
    ask_everything(world);
  }
}

}  // namespace navkiln::fuzz
