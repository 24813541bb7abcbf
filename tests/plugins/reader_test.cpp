#include <gtest/gtest.h>

#include <navkiln/stages/reader.hpp>
#include <numbers>
#include <random>

#include "stage_context.hpp"
#include "support/files.hpp"
#include "support/plugins.hpp"
#include "support/seed.hpp"

namespace navkiln {
namespace {

using namespace std::string_literals;
using Triangles = std::vector<std::array<Vec3, 3>>;
using Names = std::vector<std::string>;

const Reader& reader() {
  static const Loaded<Reader> loaded = test::load_plugin<Reader>("obj");
  return *loaded.object;
}

Scene read(std::string_view text) {
  StageContext context;
  return reader().read({"level.obj", text}, context);
}

Triangles triangles_of(std::string_view text) {
  const Scene scene = read(text);
  Triangles triangles;
  for (const SceneTriangle& triangle : scene.triangles) {
    const auto [a, b, c] = triangle.vertices;
    triangles.push_back({scene.vertices[a], scene.vertices[b], scene.vertices[c]});
  }
  return triangles;
}

std::string refusal_of(std::string_view text) {
  try {
    read(text);
  } catch (const Error& error) {
    return error.what();
  }
  return "accepted";
}

constexpr const char* three_vertices = "v 0 0 0\nv 0 0 1\nv 1 0 0\n";

TEST(ObjReader, ReadsEverySpellingAsTheCleanFile) {
  const Triangles expected{{Vec3{0, 0, 0}, Vec3{0, 0.5, 1000}, Vec3{-1.25, 0, 2}}};
  const std::string vertices = "v 0 0 0\nv 0 0.5 1000\nv -1.25 0 2\n";
  for (const std::string& text : {
           vertices + "f 1 2 3\n",
           vertices + "f 1 2 3",
           vertices + "f -3 -2 -1\nv 9 9 9\n",
           vertices + "f +1 2 03\n\x1A",
           vertices + "f 1/7/8 2//9 3/-4/\n",
           vertices + "vt 0 1\nvn nan 0 0\ns off\nl 1 \\\n2\np 1\nusemap x\n// note\nf 1 2 3\n",
           vertices + "\xEF\xBB\xBF" + "f\xC2\xA0" + "1 2 3\n",
           "f 1 2 3\n" + vertices,
           "mtllib no such file.mtl\n# from C:\\levels\\\n" + vertices + "f 1 2 3\n",
           "v 0 0 0\r\nv 0 0.5 1000\r\n\r\nv -1.25 0 2\r\nf 1 2 3\r\n"s,
           "v 0 0 0\rv 0 0.5 1000\rv -1.25 0 2\rf 1 2 3\r"s,
           "\tv\t0\t0  0 \n  v 0 0.5 1000\t\nV -1.25 0 2\nF\t1 2\t3 \n"s,
           "v 0 0 \\\n0\nv 0\\\r\n0.5 1000\nv -1.25 0 2\nf 1 \\ \n 2 \\\r 3\n"s,
           "v 0 0 0 # origin\nv 0 0.5 1000#far\nv -1.25 0 2\nf 1 2 3 # 4\n"s,
           "v 0 0 0 1.0\nv 0 0.5 1000 0.2 0.4 0.6\nv -1.25 0 2 255 0 0 255\nf 1 2 3\n"s,
           "v -0.0 +0 1e-999\nv 0. .5 1E3\nv -125e-2 0 +2.0e+00\nf 1 2 3\n"s,
           "v 0 0 0\nv 0 0,5 1,0E3\nv -1,250 0 2\nf 1 2 3\n"s,
       }) {
    SCOPED_TRACE(text);
    EXPECT_EQ(triangles_of(text), expected);
  }
}

TEST(ObjReader, KeepsTheOrderOfFacesWhenOneNamesALaterVertex) {
  const std::string faces = "f 1 2 3\nf 2 4 3\nf 3 2 1\n";
  const std::string fourth = "v 1 0 1\n";
  const Triangles triangles = triangles_of(three_vertices + faces + fourth);
  EXPECT_EQ(triangles.size(), 3);
  EXPECT_EQ(triangles, triangles_of(three_vertices + fourth + faces));
}

TEST(ObjReader, KeepsEveryDigitOfAFarAwayVertex) {
  EXPECT_EQ(read(three_vertices + "v 6378137.123456789 0.1 -1e-7\nf 1 2 4\n"s).vertices.back(),
            (Vec3{6378137.123456789, 0.1, -1e-7}));
}

TEST(ObjReader, RefusesABadStatementWithItsLineAndARemedy) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"v 1 nan 2", "\"nan\" is not a finite number"},
      {"v 1 -inf 2", "\"-inf\" is not a finite number"},
      {"v 1 1e999 2", "not a finite number"},
      {"v 1 2 -1.#IND00", "not a finite number"},
      {"v 1 2", "this one has 2"},
      {"v 1 2 3e", "\"3e\" is not a number"},
      {"v 1 2 0x10", "is not a number"},
      {"v 1,2,3", "\"1,2,3\" is not a number"},
      {"v 1, 2, 3", "\"1,\" is not a number"},
      {"v 1,234.5 0 0", "is not a number"},
      {"v 1,234 0 0", "decimals or thousands"},
      {"v 1.234 0,5 0", "has a point, so one may mark thousands"},
      {"v 1 2 3 v 4 5 6", "\"v\" after a vertex"},
      {"v1.5 2 3", "cannot start with \"v1.5\""},
      {"4 5 6", "cannot start with \"4\""},
      {"f 0 1 2", "vertex 0"},
      {"f 1 2 99999999", "vertex 99999999, but the file has only 3"},
      {"f 1 2 1000000003/1", "vertex 1000000003, but the file has only 3"},
      {"f 1 2 4294967299", "is not a vertex index"},
      {"f 1 2 4", "vertex 4, but the file has only 3"},
      {"f 1 2 -4", "vertex -4, but only 3"},
      {"f 1 2 4294967297", "not a vertex index"},
      {"f 1 2 3.5", "\"3.5\" is not a vertex index"},
      {"f 1 2 3/1v", "not a vertex index"},
      {"f 1 2", "this one has 2"},
      {"f 1/1/1 2/2/2 3", "ends in the middle"},
      {"\x01\x1B[2J", "binary data"},
      {"v 1\0 2 3"s, "binary data"},
  };
  for (const auto& [statement, problem] : cases) {
    const std::string message = refusal_of(three_vertices + "f 1 2 3\n"s + statement);
    EXPECT_TRUE(message.starts_with("level.obj:5: ")) << statement << ": " << message;
    EXPECT_LT(message.find(problem), message.find('\n')) << statement << ": " << message;
    EXPECT_NE(message.find('\n'), std::string::npos) << message;
  }
}

TEST(ObjReader, CountsLinesAsAnEditorDoes) {
  for (const std::string end : {"\n", "\r\n", "\r"}) {
    std::string text;
    for (const char* line : {"# a", "", "v 0 \\", "0 0", "v x 0 0"}) text += line + end;
    EXPECT_TRUE(refusal_of(text).starts_with("level.obj:5: ")) << refusal_of(text);
  }
}

TEST(ObjReader, SaysWhyAFileHasNoFaces) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "no vertices and no faces"},
      {"<html>Not found</html>\n", "no vertices and no faces"},
      {three_vertices, "level.obj:3: the file has vertices, but"},
      {three_vertices + "surf 0 1 0 1 1 2 3\n"s, "NURBS"},
  };
  for (const auto& [text, problem] : cases) {
    EXPECT_NE(refusal_of(text).find(problem), std::string::npos) << refusal_of(text);
  }
}

TEST(ObjReader, WarnsOnceThatFreeFormSurfacesAreLost) {
  StageContext context;
  const std::string text = three_vertices + "f 1 2 3\nsurf 0 1 0 1 1 2\nend\nsurf 0 1 0 1 2 3\n"s;
  EXPECT_EQ(reader().read({"level.obj", text}, context).triangles.size(), 1U);
  ASSERT_EQ(context.report().warnings.size(), 1U);
  EXPECT_NE(context.report().warnings.begin()->find("level.obj:5: free-form"), std::string::npos);
}

TEST(ObjReader, NamesPartsByObjectGroupAndMaterial) {
  const std::string face = "f 1 2 3\n";
  const Scene scene = read(
      three_vertices + face + "o Old Town \r\ng wall east\nusemtl Material #25\n" + face +
      "usemtl m\xC3\xBCll # wet\n" + face + "usemtl Material #25\n" + face + "o Bog#2\n" + face);
  const auto names = [&](int triangle) {
    return scene.parts[scene.triangles[triangle].part].names;
  };
  EXPECT_EQ(names(0), Names{});
  EXPECT_EQ(names(1), (Names{"Old Town", "wall east", "wall", "east", "Material #25"}));
  EXPECT_EQ(names(2).back(), "m\xC3\xBCll");
  EXPECT_EQ(scene.triangles[3].part, scene.triangles[1].part);
  EXPECT_EQ(names(4), (Names{"Bog#2", "Material #25"}));
}

std::string face_text(const std::vector<Vec3>& corners, std::size_t first = 0) {
  std::string text;
  std::string face = "f";
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const auto [x, y, z] = corners[i];
    text += "v " + std::to_string(x) + " " + std::to_string(y) + " " + std::to_string(z) + "\n";
    face += " " + std::to_string((first + i) % corners.size() + 1);
  }
  return text + face + "\n";
}

// Triangles that all face one way and add up to the face's area neither overlap nor stick out.
void expect_covered(const std::vector<Vec3>& corners, Vec3 normal, double area) {
  for (std::size_t first = 0; first < corners.size(); ++first) {
    double sum = 0;
    for (const auto& [a, b, c] : triangles_of(face_text(corners, first))) {
      sum += std::abs(dot(cross(b - a, c - a), normal)) / 2;
      ASSERT_GE(dot(cross(b - a, c - a), normal), 0) << face_text(corners, first);
    }
    ASSERT_NEAR(sum, area, 1e-3) << face_text(corners, first);
  }
}

TEST(ObjReader, CutsAConvexFaceIntoAFan) {
  const std::vector<Vec3> ring{{0, 0, 0}, {0, 0, 2}, {1, 0.2, 3}, {2, 0, 2}, {2, 0, 0}};
  EXPECT_EQ(triangles_of(face_text(ring)), (Triangles{{ring[0], ring[1], ring[2]},
                                                      {ring[0], ring[2], ring[3]},
                                                      {ring[0], ring[3], ring[4]}}));
}

TEST(ObjReader, CoversAConcaveFaceExactlyInAnyPlane) {
  using Outline = std::vector<std::array<double, 2>>;
  const Outline ell{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}};
  const Outline repeats{{0, 0}, {1, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 0}};
  const Outline comb{{0, 0}, {5, 0}, {5, 3}, {4, 3}, {4, 1}, {3, 1},
                     {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}};
  const Outline holed{{0, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0},
                      {1, 1}, {1, 3}, {3, 3}, {3, 1}, {1, 1}};
  const Outline spiked{{0, 0}, {2, 0}, {2, 1}, {5, 1}, {2, 1}, {2, 2}, {0, 2}};
  const std::vector<std::array<Vec3, 2>> planes{{{{0, 0, 1}, {1, 0, 0}}},
                                                {{{1, 0, 0}, {0, 0, 1}}},
                                                {{{1, 0, 0}, {0, 1, 0}}},
                                                {{{0, 1, 0}, {0, 0, 1}}}};
  for (const auto& [outline, area] : std::vector<std::pair<Outline, double>>{
           {ell, 3}, {repeats, 3}, {comb, 11}, {holed, 12}, {spiked, 4}}) {
    for (const auto& [u, v] : planes) {
      std::vector<Vec3> corners;
      for (const auto& [s, t] : outline) corners.push_back(Vec3{5e6, 7, -3} + u * s + v * t);
      expect_covered(corners, cross(u, v), area);
    }
  }
}

TEST(ObjReader, CoversRandomStarsThatAreNotFlat) {
  std::mt19937 random(test::seed_from(1));
  for (int round = 0; round < 40; ++round) {
    std::vector<Vec3> corners(4 + round % 20);
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const double angle = 2 * std::numbers::pi * i / corners.size();
      const double radius = 1 + random() % 900 / 100.0;
      corners[i] = {radius * std::sin(angle), random() % 10 * 1e-3, radius * std::cos(angle)};
    }
    double area = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      area += turn({}, corners[i], corners[(i + 1) % corners.size()]) / 2;
    }
    expect_covered(corners, {0, 1, 0}, area);
  }
}

TEST(ObjReader, GivesTrianglesForAFaceThatCrossesItself) {
  EXPECT_EQ(triangles_of(face_text({{0, 0, 0}, {4, 0, 4}, {4, 0, 0}, {0, 0, 1}})).size(), 2U);
}

TEST(ObjReader, ReadsOrRefusesEveryTruncationAndDamage) {
  const std::string whole =
      "o a\nv 0 0 0\nv 0 0 2,5 # c\r\nv 1 0 \\\n1\nv 3 0 0\nf 1/1 2/1 -2/1 4/1\n";
  std::vector<std::string> texts;
  std::mt19937 random(test::seed_from(2));
  texts.reserve(whole.size() + 2000);
  for (std::size_t size = 0; size < whole.size(); ++size) texts.push_back(whole.substr(0, size));
  for (int round = 0; round < 2000; ++round) {
    std::string& text = texts.emplace_back(whole);
    for (int i = 0; i < 2; ++i) text[random() % text.size()] = whole[random() % whole.size()];
    if (round % 4 == 0) text[random() % text.size()] = static_cast<char>(random());
  }
  for (const std::string& text : texts) {
    if (const std::string message = refusal_of(text); message != "accepted") {
      ASSERT_TRUE(message.starts_with("level.obj:")) << message;
      continue;
    }
    const Scene scene = read(text);
    for (const SceneTriangle& triangle : scene.triangles) {
      for (const VertexId vertex : triangle.vertices) ASSERT_TRUE(scene.vertices.holds(vertex));
    }
  }
}

TEST(ObjReader, KnowsItsFormatByContent) {
  EXPECT_TRUE(reader().probe({"level.txt", "# made by hand\r\no floor\r\nv 0 0,5 -1\r\n"}));
  EXPECT_FALSE(reader().probe({"level.txt", "solid a\nvertex 0 0 0\n"}));
  EXPECT_FALSE(reader().probe({"level.txt", "v is for vertex\n"}));
  EXPECT_FALSE(reader().probe({"level.txt", "glTF\0\0\nv 0 0 0\n"s}));
  EXPECT_FALSE(reader().probe({"level.txt", ""}));
}

TEST(ObjReader, ReadsAPublicLevel) {
  const auto file = test::public_data_dir() / "levels" / "nav_test.obj";
  if (!std::filesystem::exists(file)) GTEST_SKIP() << file << " is missing";
  const Scene scene = read(test::read_text(file));
  EXPECT_EQ(scene.vertices.size(), 884U);
  EXPECT_EQ(scene.triangles.size(), 1612U);
}

}  // namespace
}  // namespace navkiln
