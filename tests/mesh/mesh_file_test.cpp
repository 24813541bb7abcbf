#include <gtest/gtest.h>

#include <xxhash.h>

#include <array>
#include <cstring>
#include <functional>
#include <navkiln/error.hpp>
#include <random>
#include <set>

#include "mesh_encoding.hpp"
#include "support/files.hpp"
#include "support/meshes.hpp"
#include "support/seed.hpp"

namespace navkiln {
namespace {

using test::rectangle;
using Change = std::function<void(NavMesh&)>;

NavMesh sample_mesh(const Change& change = [](NavMesh&) {}) {
  NavMesh mesh = test::mesh_of(
      {rectangle(7, 0, 8, 1, 0.1), rectangle(0, 0, 2, 2), rectangle(2, 0, 5, 2, 0, "mud")});
  mesh.attributes["cover"] = {0, 0.25, 1};
  change(mesh);
  return mesh;
}

void shut_portals(NavMesh& mesh) {
  for (Corner& corner : mesh.corners) corner = {corner.vertex, corner.next_vertex};
}

MeshSet sample_set() {
  MeshSet set = test::set_of(sample_mesh(), {Frame::Up::z});
  set.meshes.push_back(std::make_shared<const NavMesh>(sample_mesh([](NavMesh& mesh) {
    mesh.agent = {"ogre", 1.5, 4, 0.75, 30};
    shut_portals(mesh);
  })));
  set.config = "[agent]\nradius = 0.5 # \xC3\xBC\n";
  return set;
}

class MeshFile : public testing::Test {
 protected:
  [[nodiscard]] std::string bytes_of(const MeshSet& set) const {
    set.save(folder / "saved.navkiln");
    return test::read_text(folder / "saved.navkiln");
  }

  // Checks that the content is refused with the file's name, that problem, and a remedy.
  void expect_refused(const std::string& content, const std::string& problem,
                      const std::string& name = "bad.navkiln") const {
    const auto file = folder.write(name, content);
    try {
      MeshSet::load(file);
      ADD_FAILURE() << "loaded, instead of: " << problem;
    } catch (const Error& error) {
      const std::string message = error.what();
      EXPECT_TRUE(message.starts_with(file.string() + ": ")) << message;
      EXPECT_NE(message.find(problem), std::string::npos) << message;
      EXPECT_NE(message.find('\n'), std::string::npos) << message;
    }
    // Writing over a file makes some file systems wait for the disk.
    std::filesystem::remove(file);
  }

  test::ScratchDir folder;
};

TEST_F(MeshFile, LoadsWhatWasSaved) {
  const MeshSet saved = sample_set();
  saved.save(folder / "a.navkiln");
  const MeshSet loaded = MeshSet::load(folder / "a.navkiln");
  EXPECT_EQ(loaded.frame.up, Frame::Up::z);
  EXPECT_EQ(loaded.config, saved.config);
  ASSERT_EQ(loaded.meshes.size(), 2U);

  const NavMesh& mesh = *loaded.mesh();
  EXPECT_EQ(summarize(mesh).hash, summarize(*saved.mesh()).hash);
  EXPECT_EQ(mesh.vertices, saved.mesh()->vertices);
  EXPECT_EQ(mesh.area_name(PolygonId(2)), "mud");
  EXPECT_EQ(mesh.attributes.at("cover")[PolygonId(1)], 0.25);
  EXPECT_EQ(mesh.height_tolerance, 0.1);
  EXPECT_EQ(mesh.island_count, 2U);

  const auto& [name, radius, height, climb, slope] = loaded.mesh("ogre")->agent;
  EXPECT_EQ((std::array{radius, height, climb, slope}), (std::array{1.5, 4.0, 0.75, 30.0}));
  // Its polygons share vertices, but were saved without neighbours.
  EXPECT_EQ(loaded.mesh("ogre")->island_count, 3U);
  EXPECT_TRUE(bytes_of(loaded) == bytes_of(sample_set()));
}

TEST_F(MeshFile, HoldsAMeshWithNoPolygons) {
  test::set_of(test::mesh_of({})).save(folder / "a.navkiln");
  EXPECT_TRUE(MeshSet::load(folder / "a.navkiln").mesh()->polygons.empty());
}

TEST_F(MeshFile, StartsWithItsMagicAndVersion) {
  const std::string bytes = bytes_of(sample_set());
  EXPECT_EQ(bytes.substr(0, 16), std::string("NAVKILN\0\2\0\0\0\0\0\0\0", 16));
}

TEST_F(MeshFile, IsRefusedWhenCutAnywhereOrAddedTo) {
  const std::string bytes = bytes_of(test::set_of(sample_mesh()));
  expect_refused("", "empty");
  for (std::size_t size = 1; size < bytes.size(); ++size) {
    expect_refused(bytes.substr(0, size), "cut short");
  }
  expect_refused(bytes + "\n", "too long");
}

TEST_F(MeshFile, IsRefusedWhenAnyByteChanges) {
  const std::string bytes = bytes_of(test::set_of(sample_mesh()));
  std::mt19937 random(test::seed_from(1));
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    std::string changed = bytes;
    changed[at] = static_cast<char>(changed[at] ^ (1 << random() % 8));
    expect_refused(changed, at < 24 ? "mesh file" : "checksum");
  }
}

TEST_F(MeshFile, OfANewerVersionIsRefusedByItsNumber) {
  std::string bytes = bytes_of(sample_set());
  bytes[8] = 7;
  expect_refused(bytes, "format version 7");
}

TEST_F(MeshFile, OfAnotherKindIsRefusedWithTheNextStep) {
  expect_refused("v 0 0 0\n", "town.obj -o town.navkiln`", "town.obj");
  expect_refused("version https://git-lfs.github.com/spec/v1\n", "git lfs pull");
}

TEST_F(MeshFile, OfFormat1WithARightChecksumAndABrokenMeshIsRefused) {
  for (const Change& change : std::vector<Change>{
           [](NavMesh& mesh) { mesh.corners.back().vertex = VertexId(99); },
           [](NavMesh& mesh) { mesh.corners.back().neighbour = PolygonId(99); },
           [](NavMesh& mesh) { mesh.polygons.back().corners.last = CornerId(99); },
           [](NavMesh& mesh) { mesh.area_names.pop_back(); },
           [](NavMesh& mesh) { mesh.vertices.back().y = infinity; },
           [](NavMesh& mesh) { mesh.surface.triangles.back()[0] = PointId(999); },
           [](NavMesh& mesh) { mesh.surface.of_polygon.pop_back(); },
           [](NavMesh& mesh) { mesh.attributes["cover"].pop_back(); },
       }) {
    // Saving refuses it too, so it gets its header here.
    const std::string body = encode_meshes(test::set_of(sample_mesh(change)));
    const std::array<std::uint64_t, 2> fields{body.size(), XXH3_64bits(body.data(), body.size())};
    std::string content("NAVKILN\0\1\0\0\0\0\0\0\0", 16);
    content.append(reinterpret_cast<const char*>(fields.data()), sizeof fields);
    expect_refused(content + body, "damaged");
  }
}

TEST(MeshEncoding, GivesASoundMeshOrAnErrorForAnyDamage) {
  const std::string body = encode_meshes(sample_set());
  std::mt19937 random(test::seed_from(2));
  int refused = 0;
  for (int round = 0; round < 4000; ++round) {
    std::string changed = body;
    changed[round % body.size()] = static_cast<char>(random());
    try {
      for (const auto& mesh : decode_meshes(changed).meshes) {
        ASSERT_EQ(summarize(*mesh).polygons, mesh->surface.of_polygon.size());
      }
    } catch (const Error&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 1000);
}

// Reading them in place is undefined, which `./dev asan` reports.
TEST(MeshEncoding, ReadsChecksumsThatLieBetweenMultiplesOfEightBytes) {
  MeshSet set = sample_set();
  set.sources = {0xAAAAAAAA00000001, 0xCCCCCCCCBBBBBBBB};
  std::string body = encode_meshes(set);
  const std::size_t list = body.find(std::string("\2\0\0\0\1\0\0\0\xAA", 9));
  ASSERT_NE(list, std::string::npos);
  // The offset to the list moves on by four bytes, where the 1 is taken for its length.
  for (std::size_t at = 4; at < list; at += 4) {
    std::uint32_t offset = 0;
    std::memcpy(&offset, &body[at], sizeof offset);
    if (at + offset != list) continue;
    offset += 4;
    std::memcpy(&body[at], &offset, sizeof offset);
    break;
  }
  EXPECT_EQ(decode_meshes(body).sources, std::vector<std::uint64_t>{0xBBBBBBBBAAAAAAAA});
}

TEST(MeshSet, ListsItsAgentsWhenAskedForAnother) {
  try {
    static_cast<void>(sample_set().mesh("elf"));
    FAIL() << "found a mesh";
  } catch (const Error& error) {
    EXPECT_NE(std::string(error.what()).find("\"default\", \"ogre\""), std::string::npos);
  }
}

TEST(Summary, CountsAndMeasuresInTheLevelsFrame) {
  const MeshSummary summary = summarize(sample_mesh(), {Frame::Up::z});
  EXPECT_EQ(summary.polygons, 3U);
  EXPECT_EQ(summary.vertices, 10U);
  EXPECT_EQ(summary.detail_triangles, 12U);
  EXPECT_EQ(summary.area, 11);
  EXPECT_EQ(summary.island_areas, (std::vector<double>{10, 1}));
  EXPECT_EQ(summary.bounds.low, (Vec3{0, -2, 0}));
  EXPECT_EQ(summary.bounds.high, (Vec3{8, 0, 0.1}));
}

TEST(Summary, HashChangesWithAnyContent) {
  std::set<std::string> hashes{summarize(sample_mesh()).hash};
  for (const Change& change : std::vector<Change>{
           [](NavMesh& mesh) { mesh.vertices.back().x += 1e-12; },
           [](NavMesh& mesh) { mesh.surface.points.back().y = 0.01; },
           [](NavMesh& mesh) { mesh.area_names.back() = "bog"; },
           [](NavMesh& mesh) { mesh.polygons.front().area = mesh.polygons.back().area; },
           [](NavMesh& mesh) { mesh.attributes["cover"].back() = 2; },
           [](NavMesh& mesh) { mesh.attributes = {{"noise", mesh.attributes["cover"]}}; },
           shut_portals,
       }) {
    EXPECT_TRUE(hashes.insert(summarize(sample_mesh(change)).hash).second);
  }
}

TEST(Summary, HashCoversTheStartOfALargeMesh) {
  std::vector<test::PolygonSketch> row(100);
  for (int i = 0; i < 100; ++i) row[i] = rectangle(i, 0, i + 1, 1);
  const std::string before = summarize(test::mesh_of(row)).hash;
  row[0].area = "mud";
  EXPECT_NE(summarize(test::mesh_of(row)).hash, before);
}

TEST(Summary, HashIgnoresSettingsNumberingAndTheSignOfZero) {
  const NavMesh same = sample_mesh([](NavMesh& mesh) {
    mesh.agent = {"ogre", 1.5, 4, 0.75, 30};
    mesh.height_tolerance = 3;
    mesh.area_names = {"ground", "unused", "mud"};
    mesh.polygons.back().area = find_area(mesh.area_names, "mud");
    mesh.vertices.back().y = -0.0;
    mesh.attributes["cover"].front() = -0.0;
  });
  EXPECT_EQ(summarize(same, {Frame::Up::z}).hash, summarize(sample_mesh()).hash);
}

}  // namespace
}  // namespace navkiln
