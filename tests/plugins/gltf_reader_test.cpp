#include <gtest/gtest.h>

#ifdef NAVKILN_HAS_ASSIMP

#include <fmt/core.h>
#include <meshoptimizer.h>

#include <navkiln/bake.hpp>
#include <navkiln/mesh_set.hpp>
#include <random>

#include "model_reading.hpp"
#include "support/files.hpp"
#include "support/seed.hpp"

namespace navkiln::test {
namespace {

using Floats = std::vector<float>;
using Bytes = std::vector<std::uint8_t>;
using Shorts = std::vector<std::int16_t>;

constexpr int signed_byte = 5120;
constexpr int unsigned_byte = 5121;
constexpr int signed_short = 5122;
constexpr int unsigned_short = 5123;
constexpr int real = 5126;
constexpr const char* normalized = R"(, "normalized": true)";

// A floor of 8 by 8, in the order of a fan.
const Floats square{0, 0, 0, 0, 0, 8, 8, 0, 8, 8, 0, 0};

// Builds a GLB. Views and accessors are numbered as they are added.
class Glb {
 public:
  int view(const std::string& bytes, const std::string& more = "") {
    return add(views_, fmt::format("{{{}{}}}", store(bytes), more));
  }

  int compressed_view(const std::string& bytes, const std::string& name, const std::string& how) {
    return add(views_, fmt::format(R"({{"buffer": 1, "extensions": {{"{}": {{{}, {}}}}}}})", name,
                                   store(bytes), how));
  }

  // A negative view is none.
  int accessor(int view, int component, const char* type, int count, const std::string& more = "") {
    return add(
        accessors_,
        fmt::format(R"({{"componentType": {}, "type": "{}", "count": {}{}{}}})", component, type,
                    count, view < 0 ? "" : fmt::format(R"(, "bufferView": {})", view), more));
  }

  int points(const Floats& values) {
    return accessor(view(bytes_of(values)), real, "VEC3", static_cast<int>(values.size() / 3));
  }

  [[nodiscard]] std::string file(const std::string& primitive,
                                 const std::string& nodes = R"({"mesh": 0})",
                                 const std::string& in_mesh = "",
                                 const std::string& in_file = "") const {
    return glb_of(fmt::format(R"({{"asset": {{"version": "2.0"}}, "nodes": [{}],
                    "meshes": [{{"primitives": [{{{}}}]{}}}], "accessors": [{}],
                    "bufferViews": [{}], "buffers": [{{"byteLength": {}}}, {{"byteLength": 9}}]{}}})",
                              nodes, primitive, in_mesh, accessors_.text, views_.text,
                              buffer_.size(), in_file),
                  buffer_);
  }

 private:
  struct List {
    std::string text;
    int size = 0;
  };

  static int add(List& list, const std::string& item) {
    list.text += (list.size == 0 ? "" : ",") + item;
    return list.size++;
  }

  std::string store(const std::string& bytes) {
    const std::size_t offset = buffer_.size();
    buffer_ += bytes + std::string((4 - bytes.size() % 4) % 4, '\0');
    return fmt::format(R"("buffer": 0, "byteOffset": {}, "byteLength": {})", offset, bytes.size());
  }

  List views_;
  List accessors_;
  std::string buffer_;
};

const std::string fan = R"("mode": 6, "attributes": {"POSITION": 0})";

void expect_box(const Scene& scene, Vec3 low, Vec3 high, double tolerance = 1e-9) {
  EXPECT_LE(distance(bounds_of(scene).low, low), tolerance);
  EXPECT_LE(distance(bounds_of(scene).high, high), tolerance);
}

TEST(GltfReader, ReadsStripsAndFansFacingOneWay) {
  Glb glb;
  glb.points(square);
  glb.accessor(glb.view(bytes_of(Bytes{0, 1, 3, 2})), unsigned_byte, "SCALAR", 4);
  EXPECT_EQ(floor_area(read("a.glb", glb.file(fan))), 64);
  const std::string strip = R"("mode": 5, "indices": 1, "attributes": {"POSITION": 0})";
  EXPECT_EQ(floor_area(read("a.glb", glb.file(strip))), 64);
}

TEST(GltfReader, ReadsQuantizedPositions) {
  const auto far_corner = [](auto low, decltype(low) high, int component, const char* more) {
    using Number = decltype(low);
    const std::vector<Number> padded{low,  0, low,  7, low,  0, high, 7,
                                     high, 0, high, 7, high, 0, low,  7};
    Glb glb;
    glb.accessor(glb.view(bytes_of(padded), fmt::format(R"(, "byteStride": {})", 4 * sizeof low)),
                 component, "VEC3", 4, more);
    const Bounds box = bounds_of(read("a.glb", glb.file(fan)));
    return std::pair{box.low.x, box.high.z};
  };
  using Range = std::pair<double, double>;
  EXPECT_EQ(far_corner(std::int8_t{-128}, 127, signed_byte, normalized), Range(-1, 1));
  EXPECT_EQ(far_corner(std::uint8_t{51}, 255, unsigned_byte, normalized), Range(0.2, 1));
  EXPECT_EQ(far_corner(std::int16_t{-32767}, 32767, signed_short, normalized), Range(-1, 1));
  EXPECT_EQ(far_corner(std::uint16_t{0}, 65535, unsigned_short, normalized), Range(0, 1));
  EXPECT_EQ(far_corner(std::int16_t{-300}, 500, signed_short, ""), Range(-300, 500));
}

TEST(GltfReader, LaysSparseValuesOverAViewOrOverZeros) {
  for (const bool has_view : {true, false}) {
    Glb glb;
    const int base = glb.view(bytes_of(Floats{-2, 0, 0, 9, 9, 9, 9, 9, 9, 9, 9, 9}));
    glb.view(bytes_of(Bytes{1, 2, 3}));
    glb.view(bytes_of(square).substr(12));
    glb.accessor(has_view ? base : -1, real, "VEC3", 4, R"(, "sparse": {"count": 3,
        "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 2}})");
    expect_box(read("a.glb", glb.file(fan)), {has_view ? -2.0 : 0, 0, 0}, {8, 0, 8});
  }
}

TEST(GltfReader, MorphsByTheNodesWeightsOrElseTheMeshs) {
  Glb glb;
  glb.points(square);
  glb.points({0, 4, 0, 0, 4, 0, 0, 4, 0, 0, 4, 0});
  glb.points({1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0});
  const std::string morphed = fan + R"(, "targets": [{"POSITION": 1}, {}, {"POSITION": 2}])";
  const std::string weights = R"(, "weights": [0.5, 1, 3])";
  expect_box(read("a.glb", glb.file(morphed)), {}, {8, 0, 8});
  expect_box(read("a.glb", glb.file(morphed, R"({"mesh": 0})", weights)), {3, 2, 0}, {11, 2, 8});
  const std::string three = R"({"mesh": 0, "weights": [-1, 0, 0]}, {"mesh": 0},
                               {"mesh": 0, "weights": [0, 0, 0]})";
  expect_box(read("a.glb", glb.file(morphed, three, weights)), {0, -4, 0}, {11, 2, 8});
}

// The west side hangs on one joint, and the east side on both, through two sets of weights.
std::string skinned_floor(const std::string& armature) {
  Glb glb;
  glb.points(square);
  const auto quads = [&](const Bytes& values, const char* more) {
    glb.accessor(glb.view(bytes_of(values)), unsigned_byte, "VEC4", 4, more);
  };
  quads(Bytes(16, 0), "");
  quads({255, 0, 0, 0, 0, 255, 0, 0, 127, 0, 0, 0, 0, 0, 0, 127}, normalized);
  quads(Bytes(16, 1), "");
  quads({0, 0, 0, 0, 0, 0, 0, 0, 127, 0, 0, 0, 0, 127, 0, 0}, normalized);
  const Floats inverse{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0,  0, 0, 1,
                       1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -8, 0, 0, 1};
  glb.accessor(glb.view(bytes_of(inverse)), real, "MAT4", 2);
  return glb.file(R"("mode": 6, "attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2,
                                               "JOINTS_1": 3, "WEIGHTS_1": 4})",
                  R"({"children": [1, 2], )" + armature + R"(},
                     {"mesh": 0, "skin": 0, "translation": [100, 0, 0], "scale": [-3, 3, 3]},
                     {"children": [3]}, {"translation": [8, 2, 0]})",
                  "", R"(, "skins": [{"joints": [2, 3], "inverseBindMatrices": 5}])");
}

TEST(GltfReader, PosesASkinByItsJointsAlone) {
  const Scene moved = read("a.glb", skinned_floor(R"("translation": [0, 0, 5000])"));
  expect_box(moved, {0, 0, 5000}, {8, 1, 5008});
  EXPECT_NEAR(floor_area(moved), 64, 1e-9);
  const Scene mirrored = read("a.glb", skinned_floor(R"("scale": [-1, 1, 1])"));
  expect_box(mirrored, {-8, 0, 0}, {0, 1, 8});
  EXPECT_NEAR(floor_area(mirrored), 64, 1e-9);
}

std::string instanced(const std::string& attributes) {
  return R"({"mesh": 0, "translation": [0, 1, 0], "scale": [2, 2, 2],
             "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {)" +
         attributes + "}}}}";
}

TEST(GltfReader, PlacesEachGpuInstanceWithinItsNode) {
  Glb glb;
  glb.points(square);
  glb.points({10, 0, 0, 30, 0, 0});
  const Shorts turns{0, 0, 0, 32767, 0, 23170, 0, 23170};
  glb.accessor(glb.view(bytes_of(turns)), signed_short, "VEC4", 2, normalized);
  glb.points({-1, 1, 1, 2, 1, 1});
  glb.accessor(-1, real, "VEC3", 2'000'000'000);
  const Scene scene =
      read("a.glb", glb.file(fan, instanced(R"("TRANSLATION": 1, "ROTATION": 2, "SCALE": 3)")));
  EXPECT_NEAR(floor_area(scene), 4 * (64 + 128), 1e-9);
  expect_box(scene, {4, 1, -32}, {76, 1, 16});
  EXPECT_SAYS(refusal_of("a.glb", glb.file(fan, instanced(R"("TRANSLATION": 1, "SCALE": 0)"))),
              "nodes[0]: its TRANSLATION does not suit its 4 instances");
  EXPECT_SAYS(refusal_of("a.glb", glb.file(fan, instanced(R"("SCALE": 4)"))),
              "4000000000 triangles; the limit");
}

template <class Encode>
std::string encoded(const Encode& encode) {
  std::string bytes(4096, '\0');
  bytes.resize(encode(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size()));
  return bytes;
}

// `data` has elements of `stride` bytes.
int packed_view(Glb& glb, const char* name, const std::string& data, int stride,
                const char* filter) {
  const std::size_t count = data.size() / stride;
  return glb.compressed_view(
      encoded([&](unsigned char* out, std::size_t size) {
        return meshopt_encodeVertexBuffer(out, size, data.data(), count, stride);
      }),
      name,
      fmt::format(R"("mode": "ATTRIBUTES", "count": {}, "byteStride": {}, "filter": "{}")", count,
                  stride, filter));
}

// Turned by a quarter and moved up, with each filter that geometry can have.
std::string meshopt_floor(const char* name, const std::string& mode) {
  Glb glb;
  std::string data(48, '\0');
  meshopt_encodeFilterExp(data.data(), 4, 12, 15, square.data());
  glb.accessor(packed_view(glb, name, data, 12, "EXPONENTIAL"), real, "VEC3", 4);

  const std::vector<unsigned> indices{0, 1, 2, 0, 2, 3};
  meshopt_encodeIndexVersion(1);
  const std::string packed = encoded([&](unsigned char* out, std::size_t size) {
    return mode == "INDICES" ? meshopt_encodeIndexSequence(out, size, indices.data(), 6)
                             : meshopt_encodeIndexBuffer(out, size, indices.data(), 6);
  });
  const std::string how = R"("count": 6, "byteStride": 2, "mode": ")" + mode + '"';
  glb.accessor(glb.compressed_view(packed, name, how), unsigned_short, "SCALAR", 6);

  data.resize(8);
  meshopt_encodeFilterQuat(data.data(), 1, 8, 16, Floats{0, 0.7071068F, 0, 0.7071068F}.data());
  glb.accessor(packed_view(glb, name, data, 8, "QUATERNION"), signed_short, "VEC4", 1, normalized);
  meshopt_encodeFilterOct(data.data(), 1, 8, 16, Floats{0, 0.6F, -0.8F, 0}.data());
  glb.accessor(packed_view(glb, name, data, 8, "OCTAHEDRAL"), signed_short, "VEC3", 1, normalized);
  return glb.file(R"("indices": 1, "attributes": {"POSITION": 0})",
                  instanced(R"("ROTATION": 2, "TRANSLATION": 3)"), "",
                  fmt::format(R"(, "extensionsRequired": ["{}", "KHR_mesh_quantization"])", name));
}

TEST(GltfReader, UndoesMeshoptCompressionInEachModeAndUnderBothNames) {
  for (const char* name : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
    for (const char* mode : {"TRIANGLES", "INDICES"}) {
      const Scene scene = read("a.glb", meshopt_floor(name, mode));
      EXPECT_NEAR(floor_area(scene), 256, 1e-6) << name << mode;
      expect_box(scene, {0, 2.2, -17.6}, {16, 2.2, -1.6}, 0.01);
    }
  }
}

// A .gltf whose only buffer is inline.
std::string with_inline_data(const std::string& base64, const std::string& rest) {
  return R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
             "buffers": [{"uri": "data:application/octet-stream;base64,)" +
         base64 + R"("}], )" + rest + "}";
}

// By meshoptimizer 1.3.
const std::string version_1_stream =
    "oamprgAAAAAAAQIBAQICAQECAgEBAgIBAQICAQECAgEBAgIBAQICAQECAgEBAgIBAQICAQECAgEBAgIBAQICAQEC"
    "AgEBAgKqqqqqD2b2ZvZm9mZJERER9mb2ZvZm9mYRERER9mb2ZvZm9mYRERER9v/2ZvZm9mYRVkkRERH2ZvZm9mb2"
    "ZhERERH2ZvZm9mb2ZhERERH2Zv9m9mb2ZhE+SRER9mb2ZvZm9mYRERER9mb2ZvZm9mYRERER9mb2//Zm9mYREVZJ"
    "ERH2ZvZm9mb2ZhERERH2ZvZm9mb2ZhERERH2ZvZm/2b2ZhERPkkR9mb2ZvZm9mYRERER9mb2ZvZm9mYRERER9mb2"
    "Zvb/9mYRERFWSREAPce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6"
    "Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6"
    "Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6"
    "Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6Pce6"
    "Pce6q6muvLb3o00oqttBWvM/gKku7QztGsdYccYUkco8RbvQciAlX425xc/Xv6WJTQ8q9mb2ZvZm9mYRERER9mb2"
    "ZvZm9mYRERER9mb2ZvZmAAARERE9x7o9x7o9x7o9x7o9x7o9x7o9x7o9x7o9x7o9x7o9x7o9x7o9x7o9x7o9xwAA"
    "AAAAAAAAAAAAAAAiAQAAAAAAAAABQg==";

std::string version_1_file(const std::string& stream, const std::string& count = "300") {
  return with_inline_data(stream, R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
      "accessors": [{"bufferView": 0, "componentType": 5125, "type": "VEC3", "count": 300}],
      "bufferViews": [{"extensions": {"KHR_meshopt_compression": {"buffer": 0, "byteLength": 682,
                       "mode": "ATTRIBUTES", "byteStride": 12, "count": )" +
                                      count + "}}}]");
}

TEST(GltfReader, NamesVersion1OfMeshoptIfTheLibraryLacksIt) {
  const std::string file = version_1_file(version_1_stream);
  if (MESHOPTIMIZER_VERSION >= 230) {
    EXPECT_EQ(read("a.gltf", file).vertices.size(), 300);
  } else {
    EXPECT_SAYS(refusal_of("a.gltf", file), "bufferViews[0]: it has version 1 of meshopt");
    EXPECT_SAYS(refusal_of("a.gltf", file), "export the level with EXT_meshopt_compression");
  }
  EXPECT_SAYS(refusal_of("a.gltf", version_1_file("AAAA" + version_1_stream.substr(4))),
              "bufferViews[0]: its meshopt compression cannot be undone");
  EXPECT_SAYS(refusal_of("a.gltf", version_1_file(version_1_stream, "100000000")), "cannot hold");
}

// By draco_encoder 1.5.5, from the square.
const std::string draco_stream =
    "RFJBQ08CAgEBAAAABAIAAgAAAR//AREB/wAAAQAJAwAAAgEBAQADAwEwARADACiCKAgAAAAA/wcAAAAAAAAAAAAAAAAA"
    "AAAAAEEL";

std::string draco_file(const std::string& stream) {
  return with_inline_data(stream, R"("extensionsRequired": ["KHR_draco_mesh_compression"],
      "meshes": [{"name": "slab", "primitives": [{"attributes": {"POSITION": 0}, "extensions": {
          "KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 0}}}}]}],
      "accessors": [{"componentType": 5126, "type": "VEC3", "count": 4}],
      "bufferViews": [{"buffer": 0, "byteLength": 75}])");
}

TEST(GltfReader, UndoesDracoCompression) {
  const Scene scene = read("a.gltf", draco_file(draco_stream));
  EXPECT_NEAR(floor_area(scene), 64, 1e-3);
  EXPECT_EQ(scene.parts.front().names.back(), "slab");
  EXPECT_SAYS(refusal_of("a.gltf", draco_file("AAAA" + draco_stream.substr(4))), "Draco");
}

TEST(GltfReader, ReadsOrRefusesDamagedCompressionAndSurvives) {
  std::mt19937 random(test::seed_from(1));
  int refused = 0;
  const auto damaged = [&](std::string text, std::string_view letters) {
    text[random() % text.size()] = letters[random() % letters.size()];
    return text;
  };
  for (int trial = 0; trial < 40; ++trial) {
    for (const std::string& file :
         {draco_file(damaged(draco_stream, "Az/9")),
          damaged(meshopt_floor("EXT_meshopt_compression", "TRIANGLES"), "079\xFF"),
          damaged(skinned_floor(R"("name": "")"), "079\xFF")}) {
      const std::string refusal = refusal_of("a.gltf", file);
      if (refusal == "nothing was thrown") continue;
      ++refused;
      EXPECT_TRUE(refusal.starts_with("a.gltf:")) << refusal;
    }
  }
  EXPECT_GT(refused, 40);
}

TEST(GltfReader, RefusesNodesThatAreNoTree) {
  Glb glb;
  glb.points(square);
  EXPECT_SAYS(refusal_of("a.glb", glb.file(fan, R"({"children": [1, 1]}, {"mesh": 0})")),
              "nodes[0]: its child nodes[1] has a parent already");
  EXPECT_SAYS(refusal_of("a.glb", glb.file(fan, R"({"mesh": 0, "children": [0]})", "",
                                           R"(, "scenes": [{"nodes": [0]}])")),
              "nested over 1000 deep");
  EXPECT_SAYS(refusal_of("a.glb", glb.file(fan, R"({"mesh": 3})")), "it names meshes[3]");
}

TEST(GltfReader, BakesAPublicLevelWithMeshoptCompression) {
  const auto file = public_data_dir() / "levels/tower_middle_meshopt.glb";
  if (!exists(file)) GTEST_SKIP() << file << " is not there";
  EXPECT_EQ(read_scene({file}).triangles.size(), 5214);
  EXPECT_GT(summarize(*bake({file}, Config().set("agent.radius=0.2")).meshes.mesh()).area, 5);
}

}  // namespace
}  // namespace navkiln::test

#else

TEST(GltfReader, ReadsLevels) { GTEST_SKIP() << "the reader assimp is not in this build"; }

#endif
