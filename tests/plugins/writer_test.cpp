#include <gtest/gtest.h>
#include <stb_image.h>

#include <locale>
#include <nlohmann/json.hpp>

#include "shared/pictures/palette.hpp"
#include "shared/text/text.hpp"
#include "stage_context.hpp"
#include "support/meshes.hpp"
#include "support/plugins.hpp"

namespace navkiln {
namespace {

using nlohmann::json;
using pictures::Colour;
using test::mesh_of;
using test::rectangle;
using Routes = std::vector<std::vector<Vec3>>;
namespace palette = pictures::palette;

constexpr Frame z_up{Frame::Up::z};

std::string write(const std::string& format, const NavMesh& mesh,
                  const std::vector<std::string>& settings = {}, const Routes& routes = {},
                  Frame frame = {}) {
  StageContext context;
  return test::load_plugin<Writer>(format, settings).object->write({mesh, frame, routes}, context);
}

bool has(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

NavMesh two_areas(const std::string& second = "mud") {
  return mesh_of({rectangle(0, 0, 2, 2, 1), rectangle(2, 0, 4, 2, 1, second)});
}

TEST(JsonWriter, WritesVerticesNeighboursAreasAndDetail) {
  const json file = json::parse(write("json", two_areas()));
  EXPECT_EQ(file.size(), 4U);
  EXPECT_EQ(file["vertices"], json::parse("[[0,1,0],[0,1,2],[2,1,2],[2,1,0],[4,1,2],[4,1,0]]"));
  ASSERT_EQ(file["polygons"].size(), 2U);
  EXPECT_EQ(file["polygons"][0]["neighbours"], json::parse("[-1,-1,1,-1]"));
  EXPECT_EQ(file["polygons"][1], json::parse(R"({
    "vertices": [3,2,4,5], "neighbours": [0,-1,-1,-1], "area": "mud",
    "detail": [[[3,1,1],[2,1,0],[2,1,2]], [[3,1,1],[2,1,2],[4,1,2]],
               [[3,1,1],[4,1,2],[4,1,0]], [[3,1,1],[4,1,0],[2,1,0]]]})"));
}

TEST(JsonWriter, WritesAttributesAndRoutesInTheLevelsFrame) {
  NavMesh mesh = two_areas();
  mesh.attributes["cover"] = {0, 0.75};
  const json file = json::parse(write("json", mesh, {}, {{{1, 1, 0.5}, {3, 1, 2}}}, z_up));
  EXPECT_EQ(file["vertices"][4], json::parse("[4,-2,1]"));
  EXPECT_EQ(file["polygons"][0]["detail"][0][0], json::parse("[1,-1,1]"));
  EXPECT_EQ(file["polygons"][1]["attributes"], json::parse(R"({"cover": 0.75})"));
  EXPECT_EQ(file["routes"], json::parse("[[[1,-0.5,1],[3,-2,1]]]"));
}

TEST(JsonWriter, WritesNumbersThatReadBackExactly) {
  for (const double value : {0.1 + 0.2, -6378137.123456789, 1.2345678901234567e-5, 1e-300, 1e22}) {
    const json file = json::parse(write("json", mesh_of({rectangle(0, 0, 1, 1, value)})));
    EXPECT_EQ(file["vertices"][0][1].get<double>(), value);
  }
}

TEST(Writers, KeepAnOddNameAsText) {
  const NavMesh mesh = two_areas("<b>\"m\xC3\xBC\xFF\" & #1\nv 9 9 9\\");
  EXPECT_EQ(json::parse(write("json", mesh))["polygons"][1]["area"],
            "<b>\"m\u00FC\uFFFD\" & #1\nv 9 9 9\\");
  EXPECT_TRUE(has(write("obj", mesh), "\ng <b>\"m\u00FC\uFFFD\" & _1\uFFFDv 9 9 9_\n"));
  EXPECT_TRUE(
      has(write("svg", mesh), ">&lt;b&gt;\"m\u00FC\uFFFD\" &amp; #1\uFFFDv 9 9 9\\</text>"));
  EXPECT_TRUE(write("png", mesh, {"size=400"}).starts_with("\x89PNG"));
}

// What the writer's warning lists. Empty if it gives none.
std::string losses_in(const std::string& format, const NavMesh& mesh, const Routes& routes = {}) {
  StageContext context;
  test::load_plugin<Writer>(format).object->write({mesh, {}, routes}, context);
  if (context.report().warnings.empty()) return "";
  const std::string& warning = *context.report().warnings.begin();
  const std::size_t list = warning.find(": ") + 2;
  return warning.substr(list, warning.find('\n') - list);
}

TEST(Writers, WarnOfWhatTheirFormatCannotHold) {
  NavMesh mesh = two_areas();
  for (Corner& corner : mesh.corners) corner = {corner.vertex, corner.next_vertex};
  mesh.attributes["cover"] = {0, 1};
  mesh.links = {{.name = "hop", .from = {1, 1, 1}, .to = {3, 1, 1}, .cost = 9}};
  const Routes routes{{{1, 1, 1}, {3, 1, 1}}};
  EXPECT_EQ(losses_in("polyanya", mesh, routes), "heights, area types, attributes, links, routes");
  EXPECT_EQ(losses_in("obj", mesh, routes), "walls between polygons that touch, attributes, links");
  EXPECT_EQ(losses_in("gltf", mesh, routes),
            "walls between polygons that touch, attributes, all of each link but its ends");
  EXPECT_EQ(losses_in("detour", mesh, routes),
            "attributes other than \"flags\", costs of links, routes");
  EXPECT_EQ(losses_in("json", mesh, routes), "");
}

TEST(Writers, AreSilentWhenNothingIsLost) {
  NavMesh mesh = mesh_of({rectangle(0, 0, 2, 2), rectangle(2, 0, 4, 2)});
  for (const char* format : {"polyanya", "obj", "gltf"}) EXPECT_EQ(losses_in(format, mesh), "");
  mesh.attributes["flags"] = {1, 4};
  mesh.links = {{.name = "hop", .from = {1, 0, 1}, .to = {3, 0, 1}}};
  EXPECT_EQ(losses_in("detour", mesh), "");
}

TEST(Text, ReplacesWhatIsNotUtf8) {
  EXPECT_EQ(text::valid_utf8("a\u20AC\U0001F600"), "a\u20AC\U0001F600");
  for (const std::string broken : {"\xC0\x80", "\xED\xA0\x80", "\xE2\x82", "\xFF"}) {
    const std::string valid = text::valid_utf8("a" + broken);
    EXPECT_TRUE(valid == "a\uFFFD" || valid == "a\uFFFD\uFFFD") << valid;
  }
  EXPECT_EQ(text::printable("a\nb\u0085\u00E9"), "a\uFFFDb\uFFFD\u00E9");
}

TEST(Writers, IgnoreTheLocale) {
  struct Commas : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    std::string do_grouping() const override { return "\1"; }
  };
  const NavMesh mesh = mesh_of({rectangle(0, 0, 1234.5, 1000.25)});
  for (const char* format : {"json", "obj", "svg"}) {
    const std::locale before = std::locale::global(std::locale(std::locale(), new Commas));
    const std::string text = write(format, mesh);
    std::locale::global(before);
    EXPECT_EQ(text, write(format, mesh));
  }
}

TEST(ObjWriter, GroupsPolygonsByAreaAndAddsRoutesAsLines) {
  const NavMesh mesh = mesh_of({rectangle(0, 0, 1, 1, 5, "deep mud"), rectangle(1, 0, 2.5, 1, 5)});
  EXPECT_EQ(write("obj", mesh, {}, {{{0, 5, 0}, {2, 5, 1}}, {}, {{1, 5, 1}}}, z_up),
            "# A navigation mesh from navkiln. Z is up.\no navmesh\n"
            "v 0 0 5\nv 0 -1 5\nv 1 -1 5\nv 1 0 5\nv 2.5 -1 5\nv 2.5 0 5\n"
            "g ground\nusemtl ground\nf 4 3 5 6\n"
            "g deep mud\nusemtl deep mud\nf 1 2 3 4\n"
            "o route_1\nv 0 0 5\nv 2 -1 5\nl 7 8\n"
            "o route_3\nv 1 -1 5\np 9\n");
}

TEST(ObjWriter, WritesDetailTrianglesThatReadBack) {
  const NavMesh mesh = two_areas();
  const std::string text = write("obj", mesh, {"detail=true"});
  StageContext context;
  const Scene scene = test::load_plugin<Reader>("obj").object->read({"mesh.obj", text}, context);
  ASSERT_EQ(scene.triangles.size(), 8U);
  for (const TriangleId id : mesh.surface.triangles.ids()) {
    const auto [a, b, c] = scene.triangles[id.value].vertices;
    EXPECT_EQ((std::array{scene.vertices[a], scene.vertices[b], scene.vertices[c]}),
              mesh.surface.corners(id));
  }
}

// A PNG of a mesh that is 10 units wide and deep, unless a test says otherwise.
class Image {
 public:
  static constexpr int size = 400;
  static constexpr int margin = 12;

  explicit Image(const NavMesh& mesh, std::vector<std::string> settings = {},
                 const Routes& routes = {}, Frame frame = {}) {
    settings.insert(settings.begin(), {"size=400", "legend=false"});
    const std::string file = write("png", mesh, settings, routes, frame);
    stbi_uc* bytes =
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(file.data()),
                              static_cast<int>(file.size()), &width, &height, nullptr, 3);
    if (bytes == nullptr) throw std::runtime_error("not a PNG");
    for (int i = 0; i < 3 * width * height; i += 3) {
      pixels.push_back({bytes[i], bytes[i + 1], bytes[i + 2]});
    }
    stbi_image_free(bytes);
  }

  // In the view from above.
  [[nodiscard]] Colour at(double x, double z) const {
    const auto pixel = [](double unit) {
      return static_cast<std::size_t>(margin + unit * (size - 2 * margin) / 10);
    };
    return pixels.at(pixel(z) * width + pixel(x));
  }

  [[nodiscard]] auto count(Colour colour) const {
    return std::count(pixels.begin(), pixels.end(), colour);
  }

  int width = 0;
  int height = 0;
  std::vector<Colour> pixels;
};

int brightness(Colour colour) { return colour.red + colour.green + colour.blue; }

// A bar along X at low Z, and a leg along Z at low X.
NavMesh ell(double offset = 0) {
  return mesh_of({rectangle(offset, offset, offset + 2, offset + 2),
                  rectangle(offset + 2, offset, offset + 10, offset + 2),
                  rectangle(offset, offset + 2, offset + 2, offset + 10)});
}

NavMesh storeys() { return mesh_of({rectangle(0, 0, 10, 10, 6), rectangle(2, 2, 5, 5, 0)}); }

TEST(Picture, IsSeenFromAboveAndNotMirrored) {
  // With Z up, the bar has the highest Y, and so is at the top too.
  for (const Frame frame : {Frame{}, z_up}) {
    const Image image(ell(), {}, {}, frame);
    EXPECT_NE(image.at(9, 1), palette::paper);
    EXPECT_NE(image.at(1, 9), palette::paper);
    EXPECT_EQ(image.at(9, 9), palette::paper);
  }
}

TEST(Picture, FitsItsLongerSideToTheSize) {
  const Image image(mesh_of({rectangle(0, 0, 10, 5)}));
  EXPECT_EQ(image.width, 400);
  EXPECT_EQ(image.height, 188 + 2 * Image::margin);
  EXPECT_EQ(Image(mesh_of({rectangle(0, 0, 1e-3, 1e5)}), {"size=64"}).height, 64);
  EXPECT_TRUE(has(write("svg", ell(), {"size=300"}), "viewBox=\"0 0 300 300\""));
}

TEST(Picture, IsTheSameFarFromTheOrigin) {
  EXPECT_TRUE(Image(ell(1e9)).pixels == Image(ell()).pixels);
  EXPECT_TRUE(write("svg", ell(1e9), {"view=oblique"}) == write("svg", ell(), {"view=oblique"}));
}

TEST(Picture, DrawsWallsStrongerThanPortals) {
  const Image image(ell());
  EXPECT_LT(brightness(image.at(2, 5)), brightness(image.at(2, 1)) - 60);
  EXPECT_LT(brightness(image.at(2, 1)), brightness(image.at(3, 1)));
}

TEST(Picture, MarksWhereALinkCanBeEntered) {
  NavMesh mesh = mesh_of({rectangle(0, 0, 10, 10)});
  mesh.links = {{.name = "drop", .from = {2, 0, 2}, .to = {8, 0, 8}, .both_ways = false}};
  const Image one_way(mesh);
  EXPECT_EQ(one_way.at(2, 2), palette::link);
  mesh.links[0].both_ways = true;
  EXPECT_GT(Image(mesh).count(palette::link), one_way.count(palette::link));
}

TEST(Picture, HasNoSeamsInsideAPolygon) {
  const Image image(mesh_of({rectangle(0, 0, 10, 10)}));
  EXPECT_GE(image.count(image.at(5, 2)), 374 * 374);
}

TEST(Picture, ShowsTheTopStoreyAndFaintWallsUnderIt) {
  const Image image(storeys());
  EXPECT_EQ(image.at(3, 3), palette::of_height(1));
  EXPECT_LT(brightness(image.at(2, 3)), brightness(image.at(3, 3)));
  EXPECT_GT(brightness(image.at(2, 3)), brightness(Image(ell()).at(2, 5)));
}

TEST(Picture, ShowsABalconyOverTheFootOfATallRamp) {
  const test::PolygonSketch ramp{{{0, 0, 0}, {0, 0, 10}, {10, 10, 10}, {10, 10, 0}}};
  const NavMesh balcony = mesh_of({ramp, rectangle(0, 0, 2, 10, 4)});
  EXPECT_EQ(Image(balcony).at(0.5, 5), Image(balcony).at(1.5, 5));
  EXPECT_LT(brightness(Image(balcony).at(3, 5)), brightness(Image(balcony).at(1, 5)));
}

TEST(Picture, CutsToAHeightRange) {
  const NavMesh mesh = mesh_of({rectangle(0, 0, 10, 10, 6), rectangle(0, 0, 10, 2, 0)});
  EXPECT_LT(Image(mesh, {"max_height=3"}).height, 120);
  EXPECT_TRUE(Image(mesh, {"min_height=6"}).pixels ==
              Image(mesh_of({rectangle(0, 0, 10, 10)})).pixels);
  try {
    write("svg", mesh, {"min_height=1", "max_height=2"});
    FAIL() << "an empty range was drawn";
  } catch (const Error& error) {
    EXPECT_TRUE(has(error.what(), "heights run from 0 to 6")) << error.what();
  }
}

TEST(Picture, ColoursByWhatIsAskedAndByAreaWhenThereAreSeveral) {
  const NavMesh mesh = mesh_of({rectangle(0, 0, 2, 10), rectangle(2, 0, 4, 10),
                                rectangle(4, 0, 6, 10, 0, "mud"), rectangle(8, 0, 10, 10)});
  const auto like_the_first = [&](const std::string& colouring) {
    const Image image(mesh, {"colour=" + colouring});
    std::string pattern;
    for (const double x : {3, 5, 9}) pattern += image.at(x, 5) == image.at(1, 5) ? '=' : 'x';
    return pattern;
  };
  EXPECT_EQ(like_the_first("height"), "===");
  EXPECT_EQ(like_the_first("area"), "=x=");
  EXPECT_EQ(like_the_first("auto"), "=x=");
  EXPECT_EQ(like_the_first("island"), "==x");
  EXPECT_EQ(like_the_first("polygon"), "xxx");
}

TEST(Picture, ShowsAHiddenStoreyInTheObliqueView) {
  EXPECT_EQ(Image(storeys()).count(palette::of_height(0)), 0);
  EXPECT_GT(Image(storeys(), {"view=oblique"}).count(palette::of_height(0)), 1000);
}

TEST(Picture, DrawsRoutesOnTopWithTheirEnds) {
  const Image image(storeys(), {}, {{{1, 0, 1}, {8, 0, 1}, {8, 0, 8}}, {}});
  EXPECT_EQ(image.at(1, 1), palette::start);
  EXPECT_EQ(image.at(5, 1), palette::route);
  EXPECT_EQ(image.at(8, 5), palette::route);
  EXPECT_EQ(image.at(8, 8), palette::white);
}

TEST(Picture, DrawsARoutePaleUnderAStoreyButNotThroughAHill) {
  const Routes routes{{{0.5, 0, 5}, {9.5, 0, 5}}};
  const Image bridge(mesh_of({rectangle(0, 0, 10, 10), rectangle(4, 0, 6, 10, 6)}), {}, routes);
  EXPECT_EQ(bridge.at(3, 5), palette::route);
  EXPECT_NE(bridge.at(5, 5), palette::route);
  EXPECT_LT(bridge.at(5, 5).green, bridge.at(5, 2).green - 30);

  const NavMesh hill = mesh_of({{{{0, 0, 0}, {0, 0, 10}, {5, 4, 10}, {5, 4, 0}}},
                                {{{5, 4, 0}, {5, 4, 10}, {10, 0, 10}, {10, 0, 0}}}});
  EXPECT_EQ(Image(hill, {}, routes).at(5, 5), palette::route);
}

TEST(Picture, NeedsNeitherDetailNorPolygons) {
  NavMesh bare = ell();
  bare.surface = {};
  EXPECT_EQ(Image(bare).at(9, 1), Image(ell()).at(9, 1));
  EXPECT_EQ(Image(NavMesh{}).count(palette::paper), 400 * 400);
}

}  // namespace
}  // namespace navkiln
