// Calls each function of the C++ API. Its arguments are this folder, and one that it may write to.
#include <cstdlib>
#include <iostream>
#include <navkiln/navkiln.hpp>
#include <navkiln/stages/pass.hpp>

namespace {

namespace fs = std::filesystem;
using navkiln::PathStatus;
using navkiln::Vec3;

void expect(bool holds, const char* fact) {
  if (!holds) throw std::runtime_error(std::string("not true: ") + fact);
}
#define EXPECT(...) expect(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__)

constexpr Vec3 yard{2, 0, 2};
constexpr Vec3 deck{6, 3, 7};
constexpr Vec3 far_end{28, 0, 2};

struct Rank final : navkiln::Pass {
  static navkiln::PluginInfo describe() { return {.name = "rank", .summary = "Ranks a polygon"}; }

  navkiln::MeshChanges run(const navkiln::PassRequest& /*request*/,
                           navkiln::Context& context) const override {
    context.count("runs", 1);
    navkiln::MeshChanges changes;
    changes.attributes["rank"][navkiln::PolygonId(0)] = 3;
    return changes;
  }
};

navkiln::MeshSet bake(const fs::path& here, const fs::path& out) {
  navkiln::Config config;
  config.load("default").load(here / "config.toml").add_plugin_dir(out);
  config.add_plugin<Rank>().set("passes.use=islands,rank").check();
  EXPECT(!navkiln::Config::presets().empty());
  EXPECT(navkiln::list_plugins("passes/rank", config).plugins.at(0).info.name == "rank");

  std::size_t tiles = 0;
  std::size_t sketches = 0;
  const navkiln::BakeOptions options{
      .threads = 1,
      .check = true,
      .progress = [&](std::size_t done, std::size_t total) { return (tiles = done) <= total; },
      .sketches = {.receive = [&](const navkiln::Agent&, const navkiln::Sketch&) { ++sketches; }}};
  const navkiln::BakeResult baked = navkiln::bake({here / "level.obj"}, config, options);
  EXPECT(tiles > 0 && sketches > 0 && baked.counters.at("passes.runs") == 2);
  EXPECT(baked.stage_ms.contains("voxelizer") && baked.meshes.has_source(here / "level.obj"));

  const navkiln::Scene scene = navkiln::read_scene({here / "level.obj"}, config);
  const navkiln::MeshSet again = navkiln::bake_scene(scene, config).meshes;
  EXPECT(summarize(*again.mesh("ogre")).hash == summarize(*baked.meshes.mesh("ogre")).hash);

  baked.meshes.save(out / "client.navkiln");
  navkiln::MeshSet loaded = navkiln::MeshSet::load(out / "client.navkiln");
  EXPECT(validate(*loaded.mesh(), loaded.frame).empty());
  EXPECT(loaded.mesh()->attributes.at("rank").front() == 3);
  return loaded;
}

void ask(const navkiln::WorldView& world) {
  navkiln::Path path = world.find_path(yard, deck, {.follow_ground = true, .polygons = true});
  EXPECT(path && to_string(path.status) == "ok" && path.ground_length > 30);
  EXPECT(path.cost > path.length && !path.polygons.empty());
  EXPECT(world.check_path(path, {.first_point = 1}).holds);

  world.find_path(deck, yard, {.snap = navkiln::Snap{1, 1}, .planner = "dijkstra"}, path);
  EXPECT(path.links.size() == 1 && path.links[0].name == "zip" && path.links[0].area == "zipline");
  EXPECT(world.find_path(yard, deck, {.budget = 1}).status == PathStatus::over_budget);
  EXPECT(!world.reachable(yard, deck,
                          {.snap = navkiln::Snap{1, 1}, .costs = {{"wood", navkiln::infinity}}}));

  const std::vector<Vec3> goals{far_end, {2, 0, 12}};
  EXPECT(world.find_path_to_nearest(yard, goals).goal == 1);
  const std::vector<navkiln::PathQuery> batch{{yard, far_end}, {yard, {90, 0, 0}}};
  EXPECT(world.find_paths(batch, {}, 2).at(1).status == PathStatus::off_mesh);

  EXPECT(world.nearest({6, 3.5, 7}, {.downward = true}).value().area == "wood");
  EXPECT(std::abs(world.height(deck).value() - 3) < 0.2);
  EXPECT(world.raycast(yard, {-5, 0, 2}).value().wall.value().normal.x > 0.9);
  EXPECT(world.move(yard, {-5, 0, 4}).value().end.position.z > 3);
  EXPECT(world.nearest_wall(yard, 5).value().distance < 2);
  EXPECT(
      world.random_points(3, {.seed = 1, .centre = yard, .radius = 4, .reachable = true}).size() ==
      3);
}

void edit(const navkiln::MeshSet& meshes, const fs::path& here, const fs::path& out) {
  navkiln::World world(meshes, navkiln::Config().set("smoother.use=funnel"), "default");
  const navkiln::WorldView before = world.pin();
  navkiln::World other = world.instance();
  EXPECT(world.add("gate", navkiln::shape::Box{{18, 2, 7.5}, {1, 3, 6}}).version == 1);
  EXPECT(!world.reachable(yard, deck) && before.reachable(yard, deck));
  EXPECT(world.find_path(yard, deck, {.partial = true}).status == PathStatus::partial);
  world.add("keg", navkiln::shape::Cylinder{{8, 0, 2}, 0.5, 1});
  world.add("bog", navkiln::shape::Prism{{{24, 11}, {28, 11}, {26, 13}}, -1, 1}, "mud");
  world.add("rope", navkiln::shape::Link{{9, 0, 3}, {9, 3, 6}, true, 5});
  EXPECT(world.remove("keg").warnings.empty() && world.version() == 5);
  EXPECT(navkiln::parse_edits(edits_to_json(world.edits())) == world.edits());
  EXPECT(validate(*world.edited_mesh().mesh, world.frame()).empty());

  const std::vector<navkiln::WorldEdit> edits = navkiln::read_edits(here / "edits.json");
  other.apply(edits);
  EXPECT(other.find_path(yard, deck).links.at(0).name == "rope");
  const navkiln::AppliedEdits applied = apply_edits(meshes, edits);
  EXPECT(summarize(*applied.meshes.mesh()).links == 2);

  const navkiln::Config exact =
      navkiln::Config().set("planner.use=hub-labels").set("costs={wood=1,mud=1,zipline=inf}");
  navkiln::World(meshes, exact).save_prepared(out / "client.prepared");
  const navkiln::World ready(meshes, exact, "default", {.prepared = out / "client.prepared"});
  EXPECT(ready.warnings().empty() && ready.prepare().empty() && ready.find_path(yard, deck));
}

void exchange(const navkiln::MeshSet& meshes, const fs::path& here, const fs::path& out) {
  EXPECT(export_mesh(*meshes.mesh(), meshes.frame, out / "client.json").empty());
  const navkiln::ImportResult imported = navkiln::import_file(out / "client.json");
  EXPECT(imported.meshes.mesh()->polygons.size() == meshes.mesh()->polygons.size());

  navkiln::FinishedMesh triangle;
  navkiln::Face& face = triangle.faces.emplace_back();
  for (const Vec3 corner : {Vec3{0, 0, 0}, Vec3{0, 0, 4}, Vec3{4, 0, 0}}) {
    face.vertices.push_back(triangle.vertices.add(corner));
  }
  EXPECT(summarize(*import_mesh(triangle).meshes.mesh()).area == 8);

  EXPECT(read_queries(here / "queries.csv", navkiln::GroundPlane{meshes.frame}).at(0).to == deck);
  bool refused = false;
  try {
    navkiln::bake({out / "client.json"});
  } catch (const navkiln::NotALevel&) {
    refused = true;
  }
  EXPECT(refused);
}

}  // namespace

int main(int count, char** words) try {
  EXPECT(count == 3);
  const navkiln::MeshSet meshes = bake(words[1], words[2]);
  ask(navkiln::World(meshes));
  edit(meshes, words[1], words[2]);
  exchange(meshes, words[1], words[2]);
  std::cout << "navkiln " << navkiln::library_version() << " serves a client of version 1\n";
} catch (const std::exception& failure) {
  std::cerr << failure.what() << "\n";
  return EXIT_FAILURE;
}
