#include <gtest/gtest.h>

#ifdef NAVKILN_HAS_ASSIMP

#include <algorithm>
#include <navkiln/bake.hpp>
#include <navkiln/import.hpp>
#include <navkiln/stages/reader.hpp>
#include <navkiln/stages/writer.hpp>
#include <random>

#include <navkiln/kit/bytes.hpp>
#include "levels.hpp"
#include "model_reading.hpp"
#include "stage_context.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/meshes.hpp"
#include "support/plugins.hpp"
#include "support/seed.hpp"

namespace navkiln::test {
namespace {

// Every level here is a floor of 8 by 8, made of these.
const std::vector<float> square{0, 0, 0, 0, 0, 8, 8, 0, 8, 8, 0, 0};
const std::vector<std::uint16_t> halves{0, 1, 2, 0, 2, 3};

std::string square_buffer() {
  std::string bytes;
  kit::append_bytes(bytes, square);
  kit::append_bytes(bytes, halves);
  return bytes;
}

std::string gltf(const std::string& nodes, const std::string& buffer = "") {
  return R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [)" + nodes + R"(],
    "meshes": [{"name": "slab", "primitives": [
      {"attributes": {"POSITION": 0}, "indices": 1, "material": 0},
      {"attributes": {"POSITION": 0}, "indices": 1, "mode": 1},
      {"attributes": {"POSITION": 0}, "mode": 0}]}],
    "materials": [{"name": "stone", "doubleSided": true}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
      {"bufferView": 0, "byteOffset": 48, "componentType": 5123, "count": 6, "type": "SCALAR"}],
    "bufferViews": [{"buffer": 0, "byteLength": 60}],
    "buffers": [{)" +
         buffer + R"("byteLength": 60}]})";
}

std::string glb(const std::string& json) { return glb_of(json, square_buffer()); }

const std::string dae = R"(<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit name="inch" meter="0.0254"/><up_axis>Z_UP</up_axis></asset>
<library_geometries><geometry id="g" name="slab"><mesh>
<source id="p"><float_array id="a" count="12">0 0 0 0 0 8 8 0 8 8 0 0</float_array>
<technique_common><accessor source="#a" count="4" stride="3"><param name="X" type="float"/>
<param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
<polylist count="1"><input semantic="VERTEX" source="#v" offset="0"/>
<vcount>4</vcount><p>0 1 2 3</p></polylist></mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="s"><node id="n" name="yard"><translate>0 3 0</translate>
<instance_geometry url="#g"/></node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#s"/></scene></COLLADA>)";

const std::string text_fbx = R"(; FBX 7.4.0 project file
FBXHeaderExtension:  {
  FBXVersion: 7400
}
GlobalSettings:  {
  Properties70:  {
    P: "UpAxis", "int", "Integer", "",2
    P: "UnitScaleFactor", "double", "Number", "",1
  }
}
Objects:  {
  Geometry: 1, "Geometry::slab", "Mesh" {
    Vertices: *12 {
      a: 0,0,0,0,0,8,8,0,8,8,0,0
    }
    PolygonVertexIndex: *4 {
      a: 0,1,2,-4
    }
  }
  Model: 2, "Model::yard", "Mesh" {
    Properties70:  {
      P: "Lcl Translation", "Lcl Translation", "", "A",0,3,0
      P: "Lcl Scaling", "Lcl Scaling", "", "A",-1,1,1
    }
  }
}
Connections:  {
  C: "OO",2,0
  C: "OO",1,2
})";

struct FbxRecord {
  std::string name;
  std::vector<std::string> values;
  std::vector<FbxRecord> children;

  void append_to(std::string& file) const {
    const std::size_t start = file.size();
    std::string joined;
    for (const std::string& value : values) joined += value;
    for (const std::uint32_t number : {std::size_t{0}, values.size(), joined.size()}) {
      file += bytes_of(number);
    }
    file += static_cast<char>(name.size()) + name + joined;
    for (const FbxRecord& child : children) child.append_to(file);
    if (!children.empty()) file.append(13, '\0');
    file.replace(start, 4, bytes_of<std::uint32_t>(file.size()));
  }
};

std::string binary_fbx() {
  const auto id = [](std::int64_t number) { return 'L' + bytes_of(number); };
  const auto text = [](const std::string& words) {
    return 'S' + bytes_of<std::uint32_t>(words.size()) + words;
  };
  const auto array = [](char type, const auto& values) {
    const auto count = static_cast<std::uint32_t>(values.size());
    std::string bytes = bytes_of(values);
    if (type == 'i') {
      // A zlib stream of one stored block, with its Adler-32.
      bytes = std::string("\x78\x01\x01\x10\0\xEF\xFF", 7) + bytes + "\x0A\x16\x03\xFD";
    }
    const auto size = static_cast<std::uint32_t>(bytes.size());
    return type + bytes_of(std::array{count, type == 'i' ? 1U : 0U, size}) + bytes;
  };
  const std::string parting("\0\1", 2);
  const FbxRecord geometry{"Geometry",
                           {id(1), text("slab" + parting + "Geometry"), text("Mesh")},
                           {{"Vertices", {array('f', square)}},
                            {"PolygonVertexIndex", {array('i', std::vector{0, 1, 2, -4})}}}};
  const FbxRecord model{"Model",
                        {id(2), text("yard" + parting + "Model"), text("Mesh")},
                        {{"Properties70", {}, {{"None"}}}}};
  std::string file = std::string("Kaydara FBX Binary  \0\x1A\0", 23) + bytes_of(7400);
  FbxRecord{"FBXHeaderExtension", {}, {{"FBXVersion", {'I' + bytes_of(7400)}}}}.append_to(file);
  FbxRecord{"Objects", {}, {geometry, model}}.append_to(file);
  FbxRecord{
      "Connections", {}, {{"C", {text("OO"), id(2), id(0)}}, {"C", {text("OO"), id(1), id(2)}}}}
      .append_to(file);
  return file.append(13 + 160, '\0');
}

std::string ply_header(const std::string& format) {
  return "ply\nformat " + format + " 1.0\ncomment a floor\nelement vertex 4\nproperty float x\n" +
         "property float y\nproperty float z\nelement face 1\n" +
         "property list uchar ushort vertex_indices\nend_header\n";
}

const std::string text_ply = ply_header("ascii") + "0 0 0\n0 0 8\n8 0 8\n8 0 0\n4 0 1 2 3";

std::string binary_ply() {
  std::string bytes = ply_header("binary_little_endian");
  kit::append_bytes(bytes, square);
  kit::append_bytes(bytes += '\4', std::vector<std::uint16_t>{0, 1, 2, 3});
  return bytes;
}

const std::string text_stl =
    "solid yard\nfacet normal 0 1 0\nouter loop\nvertex 0 0 0\nvertex 0 0 8\nvertex 8 0 "
    "8\nendloop\n"
    "endfacet\nfacet normal 0 1 0\nouter loop\nvertex 0 0 0\nvertex 8 0 8\nvertex 8 0 0\nendloop\n"
    "endfacet\nendsolid";

std::string binary_stl() {
  std::string bytes = "solid, though it is binary";
  bytes.resize(80, ' ');
  kit::append_bytes(bytes, std::uint32_t{2});
  for (std::size_t i = 0; i < halves.size(); ++i) {
    if (i % 3 == 0) bytes.append(12, '\0');
    for (int axis = 0; axis < 3; ++axis) kit::append_bytes(bytes, square[3 * halves[i] + axis]);
    if (i % 3 == 2) bytes.append(2, '\0');
  }
  return bytes;
}

std::vector<std::pair<std::string, std::string>> every_format() {
  const std::string inline_buffer =
      R"("uri": "data:application/octet-stream;base64,)"
      R"(AAAAAAAAAAAAAAAAAAAAAAAAAAAAAABBAAAAQQAAAAAAAABBAAAAQQAAAAAAAAAAAAABAAIAAAACAAMA",)";
  return {{"a.glb", glb(gltf(R"({"mesh": 0})"))},
          {"a.gltf", gltf(R"({"mesh": 0})", inline_buffer)},
          {"a.dae", dae},
          {"text.fbx", text_fbx},
          {"binary.fbx", binary_fbx()},
          {"text.ply", text_ply},
          {"binary.ply", binary_ply()},
          {"text.stl", text_stl},
          {"binary.stl", binary_stl()}};
}

TEST(AssimpReader, ReadsEachFormatWhateverTheFileIsCalled) {
  for (const auto& [name, content] : every_format()) {
    EXPECT_EQ(floor_area(read(name, content)), 64) << name;
    EXPECT_EQ(floor_area(read("level.dat", content)), 64) << name;
  }
}

TEST(AssimpReader, RefusesEveryTruncationWithTheNameAndAPlace) {
  for (const auto& [name, content] : every_format()) {
    // The last bytes of binary FBX are padding and a mark.
    const std::size_t whole = content.size() - (name == "binary.fbx" ? 32 : 0);
    for (std::size_t size = 0; size < whole; size += 1 + content.size() / 500) {
      const std::string refusal = refusal_of(name, content.substr(0, size));
      ASSERT_TRUE(refusal.starts_with(name + ":")) << name << " cut at " << size << ": " << refusal;
    }
    const std::string place = refusal_of(name, content.substr(0, whole - 3)).substr(name.size());
    EXPECT_TRUE(place.starts_with(": byte ") || std::isdigit(place[1])) << name << place;
  }
}

TEST(AssimpReader, ReadsOrRefusesDamagedFilesAndSurvives) {
  std::mt19937 random(test::seed_from(1));
  int refused = 0;
  for (const auto& [name, content] : every_format()) {
    for (int trial = 0; trial < 20; ++trial) {
      std::string damaged = content;
      damaged[random() % damaged.size()] = "09-\xFF"[trial % 4];
      const std::string refusal = refusal_of(name, damaged);
      if (refusal == "nothing was thrown") continue;
      ++refused;
      EXPECT_SAYS(refusal, name);
    }
  }
  EXPECT_GT(refused, 40);
}

TEST(AssimpReader, RefusesALevelOfWhichAPartIsMissing) {
  std::string buffer = square_buffer();
  buffer[58] = 9;
  EXPECT_SAYS(refusal_of("a.glb", glb_of(gltf(R"({"mesh": 0})"), buffer)), "out-of-range");
  EXPECT_SAYS(
      refusal_of("a.dae", replaced(dae, "</node>", R"(<instance_geometry url="#gone"/></node>)")),
      "gone");
  EXPECT_SAYS(refusal_of("a.fbx", replaced(text_fbx, "2,-4", "2,-9")), "out of range");
  EXPECT_SAYS(refusal_of("a.ply", replaced(text_ply, "1 2 3", "1 2 4")), "a.ply:15: a face names");
}

TEST(AssimpReader, NamesAnExtensionThatItCannotRead) {
  const auto with = [](const std::string& entry) {
    return glb("{" + entry + "," + gltf(R"({"mesh": 0})").substr(1));
  };
  EXPECT_SAYS(refusal_of("a.glb", with(R"("extensionsRequired": ["EXT_mesh_manifold"])")),
              "EXT_mesh_manifold");
  EXPECT_EQ(floor_area(read("a.glb", with(R"("extensionsRequired": ["KHR_materials_unlit"])"))),
            64);
}

const std::string two_yards = R"(
    {"name": "town", "translation": [16000000, 0, 0], "children": [1, 2]},
    {"name": "east", "mesh": 0, "translation": [0.25, 0, 0]},
    {"name": "west", "children": [3], "scale": [-2, 1, 1]},
    {"name": "yard", "mesh": 0, "translation": [0.125, 5, 0]})";

TEST(AssimpReader, PlacesInstancesInDoublesAndKeepsMirroredFloorsFacingUp) {
  const Scene scene = read("a.glb", glb(gltf(two_yards)));
  EXPECT_EQ(floor_area(scene), 64 + 128);
  EXPECT_EQ(bounds_of(scene).low, (Vec3{16000000 - 16.25, 0, 0}));
  EXPECT_EQ(bounds_of(scene).high, (Vec3{16000008.25, 5, 8}));
  const Part& part = scene.parts[scene.triangles.back().part];
  EXPECT_EQ(part.names, (Names{"town", "west", "yard", "slab", "stone"}));
  EXPECT_TRUE(part.two_sided);
}

TEST(AssimpReader, FindsBuffersBesideAGltfFile) {
  const ScratchDir folder;
  const auto file = folder.write("a.gltf", gltf(R"({"mesh": 0})", R"("uri": "old%20town.bin",)"));
  EXPECT_SAYS(error_of([&] { read_scene({file}); }), "cannot be read");
  folder.write("old town.bin", square_buffer().substr(0, 50));
  EXPECT_SAYS(error_of([&] { read_scene({file}); }), "old town.bin ends at byte 50 of 60");
  folder.write("old town.bin", square_buffer());
  EXPECT_EQ(floor_area(read_scene({file})), 64);
  folder.write("a.gltf", R"({"buffers": [{"uri": "old%20town.bin", "byteLength": -1e300}]})");
  EXPECT_SAYS(error_of([&] { read_scene({file}); }), "old town.bin ends at byte 60 of");
}

TEST(AssimpReader, KeepsTheFilesFrameAndUnitAndSaysWhatTheyAre) {
  for (const auto& [name, content, metres] :
       {std::tuple{"a.dae", dae, 0.0254}, std::tuple{"a.fbx", text_fbx, 0.01}}) {
    const Scene scene = read(name, content);
    EXPECT_EQ(bounds_of(scene).size(), (Vec3{8, 0, 8}));
    EXPECT_EQ(bounds_of(scene).low.y, 3);
    EXPECT_EQ(scene.convention.up, 'z');
    EXPECT_EQ(scene.convention.metres, metres);
  }
}

TEST(AssimpReader, SeveralFilesBakeIntoOneMeshWithExclusionsAndAreas) {
  const ScratchDir folder;
  const std::string near_by = replaced(two_yards, "16000000", "30");
  Config config;
  config.set(R"(input.exclude=["west"])");
  config.set(R"(areas.paved=["stone"])");
  const auto mesh =
      bake({folder.write("a.GLB", glb(gltf(near_by))), folder.write("b.stl", text_stl)}, config)
          .meshes.mesh();
  EXPECT_EQ(mesh->island_count, 2);
  for (const PolygonId polygon : mesh->polygons.ids()) {
    EXPECT_EQ(mesh->area_name(polygon), mesh->centre(polygon).x > 30 ? "paved" : "ground");
  }
}

TEST(GltfWriter, ReadsBackPreciselyFarFromTheOriginWithYUp) {
  constexpr double far = 5'000'000.001;
  const NavMesh mesh =
      mesh_of({rectangle(far, 0, far + 4, 4, 7), rectangle(far + 4, 0, far + 6, 4, 7, "mud")});
  const std::vector<std::vector<Vec3>> routes{{{far, 7, 1}, {far + 5, 7, 2}}, {{far, 7, 1}}};
  StageContext context;
  const std::string file =
      load_plugin<Writer>("gltf").object->write({mesh, {Frame::Up::z}, routes}, context);
  const Scene scene = read("a.glb", file);
  EXPECT_NEAR(floor_area(scene), 24, 1e-5);
  EXPECT_LT(distance(bounds_of(scene).low, {far, 7, 0}), 1e-6);
  EXPECT_EQ(scene.parts[scene.triangles.front().part].names.back(), "ground");
  EXPECT_EQ(scene.parts[scene.triangles.back().part].names.back(), "mud");
  EXPECT_SAYS(file.substr(20), R"("mode":1}]},{"name":"route_2")");
}

TEST(GltfWriter, ImportKeepsAreaIslandsAndAreaTypes) {
  NavMesh mesh = *bake_scene(levels::town(60, 1).scene).meshes.mesh();
  mesh.area_names.emplace_back("mud");
  mesh.polygons.front().area = Area{1};
  const ScratchDir folder;
  StageContext context;
  const std::string file = load_plugin<Writer>("gltf").object->write({mesh}, context);
  const auto back = import_file(folder.write("a.glb", file)).meshes.mesh();
  EXPECT_EQ(validate(*back), Names{});
  EXPECT_NEAR(summarize(*back).area, summarize(mesh).area, 0.01);
  EXPECT_EQ(back->island_count, mesh.island_count);
  EXPECT_EQ(back->area_names, mesh.area_names);
}

}  // namespace
}  // namespace navkiln::test

#else

TEST(AssimpReader, ReadsLevels) { GTEST_SKIP() << "the reader assimp is not in this build"; }

#endif
