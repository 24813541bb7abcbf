// The table of limits in docs/formats.md.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include "builder.hpp"
#include "grid_limits.hpp"
#include "support/baking.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace navkiln::test {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;

std::string repeated(const std::string& text, std::size_t times) {
  std::string all;
  for (std::size_t i = 0; i < times; ++i) all += text;
  return all;
}

Scene floor_at(Vec3 corner, double size) {
  levels::Builder builder;
  builder.exact_triangle(corner, corner + Vec3{0, 0, size}, corner + Vec3{size, 0, 0});
  return builder.finish();
}

// A mesh of so many triangles, all with their corners at the origin.
std::string gltf(const std::string& nodes, std::size_t triangles = 1,
                 const std::string& more = "") {
  return fmt::format(
      R"({{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}], "nodes": [{0}],
          "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}],
          "accessors": [{{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": {1}}}],
          "bufferViews": [{{"buffer": 0, "byteLength": {2}}}],
          "buffers": [{{"uri": "zeros.bin", "byteLength": {2}}}]{3}}})",
      nodes, 3 * triangles, 36 * triangles, more);
}

std::string chain_of_nodes(std::size_t depth) {
  std::string nodes;
  for (std::size_t i = 1; i < depth; ++i) nodes += fmt::format(R"({{"children": [{}]}},)", i);
  return nodes + R"({"mesh": 0})";
}

class InputLimits : public testing::Test {
 protected:
  // It takes no room on the disk.
  fs::path zeros(const std::string& name, std::uintmax_t megabytes) const {
    fs::resize_file(dir.write(name, ""), (megabytes << 20) + 1);
    return dir / name;
  }

  [[nodiscard]] std::string level_error(const std::string& name, const std::string& content) const {
    return error_of([&] { read_scene({dir.write(name, content)}); });
  }

  ScratchDir dir;
};

TEST_F(InputLimits, EachKindOfFileHasALargestSize) {
  const fs::path huge = zeros("huge.obj", 2048);
  EXPECT_SAYS(error_of([&] { bake({huge}); }), "over the limit of 2048 MB\ncheck");
  EXPECT_SAYS(error_of([&] { import_file(huge); }), "over the limit of 2048 MB");
  EXPECT_SAYS(error_of([&] { MeshSet::load(huge); }), "not a navkiln mesh file");
  EXPECT_SAYS(error_of([&] { Config().load(huge); }), "over the limit of 16 MB");
  EXPECT_SAYS(error_of([&] { read_edits(huge); }), "over the limit of 64 MB");
  EXPECT_SAYS(error_of([&] { read_queries(huge); }), "over the limit of 256 MB");
  const MeshSet meshes = checked_bake(floor_at({}, 9)).meshes;
  EXPECT_SAYS(error_of([&] { World(meshes, {}, "default", {.prepared = zeros("a", 65536)}); }),
              "over the limit of 65536 MB");
}

TEST_F(InputLimits, AFileWithoutAnEndIsReadNoFurther) {
  EXPECT_SAYS(error_of([] { Config().load("/dev/zero"); }), "over the limit of 16 MB");
}

TEST_F(InputLimits, HoldForTheFilesThatALevelNames) {
  zeros("zeros.bin", 4096);
  EXPECT_SAYS(level_error("a.gltf", gltf(chain_of_nodes(1), 60'000'000)), "limit of 2048 MB");
  const std::string yaml =
      "{image: zeros.bin, resolution: 1, origin: [0, 0, 0], occupied_thresh: 1, free_thresh: 0}";
  EXPECT_SAYS(level_error("a.yaml", yaml), "image is over the limit of 2048 MB");
  EXPECT_SAYS(level_error("a.yaml", yaml + std::string(70'000, ' ')), "limit of 64 KB");
}

TEST_F(InputLimits, APngIsRefusedByTheSizeInItsHeader) {
  const std::string png =
      "\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\x40\0\0\0\x40\0\x08\0\0\0\0sum!\0\0\0\0IENDsum!"s;
  EXPECT_SAYS(level_error("a.png", png), "16384 by 16384 pixels; the limit is 250000000");
}

TEST_F(InputLimits, InstancesAreCountedBeforeTheyAreMade) {
  zeros("zeros.bin", 1);
  std::string children = "1";
  for (int i = 2; i <= 2001; ++i) children += fmt::format(",{}", i);
  const std::string nodes =
      R"({"children": [)" + children + "]}" + repeated(R"(,{"mesh":0})", 2001);
  EXPECT_SAYS(level_error("a.gltf", gltf(nodes, 25'000)),
              "50025000 triangles; the limit is 50000000\nexport");
  EXPECT_NO_THROW(check_triangle_count(50'000'000));
  EXPECT_SAYS(error_of([] { check_triangle_count(50'000'001); }), "the limit is 50000000\nexport");
}

TEST_F(InputLimits, TilesAreCountedBeforeTheyAreBaked) {
  EXPECT_SAYS(error_of([] { checked_bake(floor_at({}, 4000), {"grid.tile=8"}); }),
              "over 1048576 tiles of grid.tile = 8\nraise grid.tile");
  const Scene map{.map = GridMap{.columns = 1, .rows = 1, .free = {1}}};
  EXPECT_SAYS(
      error_of([&] { checked_bake(map, {"grid.tile=8", "grid.cell=1e-4", "agent.radius=0"}); }),
      "over 1048576 tiles");
  EXPECT_SAYS(error_of([] { check_tile_count(1, (1 << 27) + 1, 8); }),
              "triangles reach into tiles");
}

TEST_F(InputLimits, ANarrowTowerInMillimetresIsRefusedByItsStoreys) {
  levels::Builder builder;
  for (int storey = 0; storey < 5; ++storey) builder.floor({0, 0, 6000, 6000}, storey * 3000);
  EXPECT_SAYS(error_of([&] { checked_bake(builder.finish()); }), "counting every storey");
}

TEST_F(InputLimits, ALevelMayLieFarOutUntilItsCellsBlur) {
  const double area = summary_of(floor_at({}, 9)).area;
  for (const Vec3 way : {Vec3{1, 0, 0}, Vec3{0, -1, 0}, Vec3{0, 0, 1}}) {
    EXPECT_NEAR(summary_of(floor_at(way * 1e9, 9)).area, area, 1e-3);
    EXPECT_SAYS(error_of([&] { checked_bake(floor_at(way * 1e12, 9)); }), "from the origin\nmove");
  }
}

TEST_F(InputLimits, TomlIsNestedNoDeeperThan32) {
  const auto bake_with = [&](const std::string& text) {
    bake_scene(floor_at({}, 9), Config().load(dir.write("a.toml", text)));
  };
  for (const std::string& deep : {repeated("a.", 100'000) + "a = 1", "a = " + repeated("[", 33),
                                  "[" + repeated("a.", 40) + "a]", "a = " + repeated("{a=", 33)}) {
    EXPECT_SAYS(error_of([&] { bake_with("seed = 1\n" + deep); }),
                "a.toml:2: keys and lists are nested over 32");
  }
  const std::string marks = repeated(".[", 40);
  EXPECT_NO_THROW(
      bake_with(fmt::format("# {0}\ninput.exclude = ['{0}', \"\\\"{0}\", '''{0}''']", marks)));
  EXPECT_NO_THROW(checked_bake(floor_at({}, 9), {"input.exclude=a" + marks}));
  EXPECT_SAYS(error_of([] { checked_bake({}, {repeated("a.", 100'000) + "a=1"}); }), "KEY=VALUE");
}

TEST_F(InputLimits, JsonIsNestedNoDeeperThanItsKindAllows) {
  const std::string deep = repeated("[", 200'000) + repeated("]", 200'000);
  EXPECT_SAYS(error_of([&] { parse_edits(R"([{"box": )" + deep + R"(, "add": "a", "b": 1}])"); }),
              "is nested too deeply");
  EXPECT_SAYS(level_error("a.json", R"({"vertices": )" + deep + "}"), "deep");
  EXPECT_SAYS(level_error("a.gltf", gltf(chain_of_nodes(1), 1, R"(, "extras": )" + deep)), "deep");
  EXPECT_SAYS(level_error("a.yaml", "image: " + repeated("[", 9000)), "a.yaml");
}

// Each item of a list knows its key, for messages.
TEST_F(InputLimits, ALongKeyIsNotCopiedForEveryItemUnderIt) {
  const std::string key = repeated("k", 1'000'000);
  const std::string list = "[" + repeated("1,", 100'000) + "1]";
  const std::string object = fmt::format(R"({{"{}": {}}})", key, list);
  EXPECT_SAYS(error_of([&] { parse_edits("[" + object + "]"); }), "a key that is far too long");
  EXPECT_SAYS(level_error("a.json", object), "a.json");
  EXPECT_SAYS(
      error_of([&] { bake_scene({}, Config().load(dir.write("a.toml", key + "=" + list))); }),
      "a.toml:1");
}

TEST_F(InputLimits, NodesAreNestedNoDeeperThan1000) {
  zeros("zeros.bin", 1);
  EXPECT_EQ(read_scene({dir.write("a.gltf", gltf(chain_of_nodes(1000)))}).triangles.size(), 1);
  EXPECT_SAYS(level_error("a.gltf", gltf(chain_of_nodes(1001))), "nested over 1000 deep\nflatten");
}

}  // namespace
}  // namespace navkiln::test
