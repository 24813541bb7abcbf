#include <gtest/gtest.h>
#include <stb_image_write.h>

#include <navkiln/bake.hpp>

#include "support/errors.hpp"
#include "support/files.hpp"

namespace navkiln::test {
namespace {

using namespace std::string_literals;
using Words = std::vector<std::string>;

class MapReader : public testing::Test {
 protected:
  GridMap read(const std::string& name, const std::string& content, const Words& settings = {}) {
    Config config;
    for (const std::string& setting : settings) config.set("reader.image." + setting);
    return read_scene({dir.write(name, content)}, config).map.value();
  }

  // The first row first, each ended by a slash.
  std::string cells(const std::string& name, const std::string& content,
                    const Words& settings = {}) {
    const GridMap map = read(name, content, settings);
    std::string text;
    for (int row = 0; row < map.rows; ++row) {
      for (int column = 0; column < map.columns; ++column)
        text += map.is_free(column, row) ? '.' : '#';
      text += '/';
    }
    return text;
  }

  std::string refusal(const std::string& name, const std::string& content) {
    return error_of([&] { read(name, content); });
  }

  ScratchDir dir;
};

// One row of pixels.
std::string png_of(int channels, const std::vector<std::uint8_t>& samples) {
  std::string file;
  const auto append = [](void* target, void* bytes, int size) {
    static_cast<std::string*>(target)->append(static_cast<const char*>(bytes), size);
  };
  const int width = static_cast<int>(samples.size()) / channels;
  stbi_write_png_to_func(append, &file, width, 1, channels, samples.data(), 0);
  return file;
}

// A ROS map of m.pgm. Lines with the same keys replace the usual ones.
std::string yaml_with(const Words& lines) {
  std::string text;
  for (const std::string& line : lines) text += line + "\n";
  for (const std::string line : {"image: m.pgm", "resolution: 0.05", "origin: [-1.5, 2, 0]",
                                 "occupied_thresh: 0.65", "free_thresh: 0.196"}) {
    if (text.find(line.substr(0, line.find(':'))) == std::string::npos) text += line + "\n";
  }
  return text;
}

TEST_F(MapReader, ReadsAGridMapHoweverItWasSaved) {
  for (const char* text :
       {"type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n",
        "\xEF\xBB\xBFtype octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.GS@\r\nOTW.\r\n\r\n",
        "Type octile\rWidth\t4 \rHeight  2\rMap\r.GS@ \rOTW."}) {
    for (const char* name : {"a.map", "A.MAP", "a.txt"}) EXPECT_EQ(cells(name, text), "...#/##../");
  }
}

TEST_F(MapReader, NamesTheLineOfABrokenGridMap) {
  const std::string header = "type octile\nheight 2\nwidth 3\nmap\n";
  EXPECT_SAYS(refusal("a.map", header + "...\n"), "a.map:5: the file ends after 1 of its 2 rows");
  EXPECT_SAYS(refusal("a.map", header + "...\n.."), "a.map:6: the row has 2 cells");
  EXPECT_SAYS(refusal("a.map", header + "...\n.x.\n"), "a.map:6: \"x\" in column 2");
  EXPECT_SAYS(refusal("a.map", header + "...\n...\n...\n"), "a.map:7: the map has more rows");
  EXPECT_SAYS(refusal("a.map", "height 99999999999\n"), "a.map:1: the height");
  EXPECT_SAYS(refusal("a.map", "height 1\nmap\n.\n"), "a.map:2: the header has no width");
  EXPECT_SAYS(refusal("a.map", ""), "a.map:1: the file ends");
}

TEST_F(MapReader, ReadsEveryKindOfPgm) {
  for (const std::string& file :
       {"P2\n# a comment\n2 2 # another\n15\n0 15\n8 7\n"s,
        "P2\r\n2 2\r\n65535\r\n0 65535 32768 32767"s, "P5\n#c\n2 2\n255\n\n\xFF\x80\x7F"s,
        "P5 2 2 255\r\n\xFF\x80\x7F"s, "P5\r\n2 2\r\n255\r\n\0\xFF\x80\x7F"s,
        "P5 2 2 1000 \0\0\x03\xE8\x01\xF4\x01\xF3"s}) {
    EXPECT_EQ(cells("a.PGM", file), "#./.#/") << file;
  }
}

TEST_F(MapReader, ReadsEveryKindOfPng) {
  EXPECT_EQ(cells("a.png", png_of(1, {0, 127, 128, 255})), "##../");
  EXPECT_EQ(cells("a.png", png_of(2, {255, 255, 255, 0, 0, 255})), ".##/");
  EXPECT_EQ(cells("a.png", png_of(3, {255, 0, 0, 255, 255, 0})), "#./");
  EXPECT_EQ(cells("a.png", png_of(4, {0, 0, 0, 0, 0, 0, 0, 255}), {"transparent=free"}), ".#/");
  const std::string white_black_clear_palette =
      "\x89\x50\x4E\x47\x0D\x0A\x1A\x0A\x00\x00\x00\x0D\x49\x48\x44\x52\x00\x00\x00\x03\x00\x00"
      "\x00\x01\x02\x03\x00\x00\x00\x66\x8E\xFC\x27\x00\x00\x00\x09\x50\x4C\x54\x45\xFF\xFF\xFF"
      "\x00\x00\x00\xFF\xFF\xFF\x7E\xEF\x8F\x4F\x00\x00\x00\x03\x74\x52\x4E\x53\xFF\xFF\x00\xD7"
      "\xCA\x0D\x41\x00\x00\x00\x0A\x49\x44\x41\x54\x78\x9C\x63\x90\x00\x00\x00\x1A\x00\x19\x2D"
      "\x88\xF4\x36\x00\x00\x00\x00\x49\x45\x4E\x44\xAE\x42\x60\x82"s;
  EXPECT_EQ(cells("a.png", white_black_clear_palette), ".##/");
  const std::string greys_8010_and_80f0 =
      "\x89\x50\x4E\x47\x0D\x0A\x1A\x0A\x00\x00\x00\x0D\x49\x48\x44\x52\x00\x00\x00\x02\x00\x00"
      "\x00\x01\x10\x00\x00\x00\x00\x81\xD9\xFC\x15\x00\x00\x00\x0D\x49\x44\x41\x54\x78\x9C\x63"
      "\x68\x10\x68\xF8\x00\x00\x04\x25\x02\x01\xCC\x59\x56\xBA\x00\x00\x00\x00\x49\x45\x4E\x44"
      "\xAE\x42\x60\x82"s;
  EXPECT_EQ(cells("a.png", greys_8010_and_80f0, {"threshold=0.502"}), "#./");
}

TEST_F(MapReader, TakesAPlainImagesThresholdSignAndCell) {
  const std::string image = "P2 3 1 10 1 6 9";
  EXPECT_EQ(cells("a.pgm", image, {"threshold=0.7"}), "##./");
  EXPECT_EQ(cells("a.pgm", image, {"negate=true"}), ".##/");
  EXPECT_EQ(read("a.pgm", image, {"cell=0.2"}).cell, 0.2);
}

TEST_F(MapReader, NamesThePlaceOfABrokenImage) {
  EXPECT_SAYS(refusal("a.pgm", "P5 2 2 255\nabc"), "a.pgm: the image ends at byte 14, after 1 of");
  EXPECT_SAYS(refusal("a.pgm", "P5 2 1 255\nabc"), "more bytes");
  EXPECT_SAYS(refusal("a.pgm", "P2 2000000000 2000000000 1 1"), "after 0 of");
  EXPECT_SAYS(refusal("a.pgm", "P2\n2 1\n9\n3 10\n"), "a.pgm:4: a pixel is \"10\"");
  EXPECT_SAYS(refusal("a.pgm", "P2\n2"), "a.pgm:2: the file ends before the height");
  EXPECT_SAYS(refusal("a.png", png_of(1, {1, 2}).substr(0, 45)),
              "a.png: the PNG image ends at byte 45");
  EXPECT_SAYS(refusal("a.png", "GIF89a"), "does not start as a PNG or PGM");
}

TEST_F(MapReader, LaysARosMapsLastRowAtItsOriginAndRoundsNoThreshold) {
  dir.write("m.pgm", "P2 3 2 255  0 205 206  254 10 30");
  const GridMap map = read("m.yaml", yaml_with({}));
  EXPECT_EQ(map.origin, (Vec3{-1.5, 2, 0}));
  EXPECT_EQ(map.cell, 0.05);
  EXPECT_EQ(map.frame.up, Frame::Up::z);
  EXPECT_EQ(cells("m.yaml", yaml_with({})), ".##/##./");
  EXPECT_EQ(cells("m.YML", yaml_with({"free_thresh: 0.25", "mode: scale"})), ".##/#../");
  EXPECT_EQ(cells("m.yaml", yaml_with({"negate: 1"})), "#../.##/");
  EXPECT_EQ(cells("m.yaml", yaml_with({"negate: true"})), "#../.##/");
  EXPECT_EQ(cells("m.yaml", yaml_with({"negate:\u00A0yes"})), "#../.##/");
  EXPECT_EQ(cells("m.yaml", yaml_with({"mode: raw"})), "#.#/.##/");
  EXPECT_EQ(cells("m.yaml", yaml_with({"image: /moved/away/m.pgm"})), ".##/##./");
}

TEST_F(MapReader, FindsTheFreeCellsThatNav2Finds) {
  dir.write("m.pgm", "P2 6 1 255  255 254 204 203 25 26");
  EXPECT_EQ(cells("m.yaml", yaml_with({"free_thresh: 0"})), ".#####/");
  EXPECT_EQ(cells("m.yaml", yaml_with({"free_thresh: 0.2"})), "...###/");
  EXPECT_EQ(cells("m.yaml", yaml_with({"free_thresh: 0.2", "occupied_thresh: 0.1"})), "...###/");
  EXPECT_EQ(cells("m.yaml", yaml_with({"free_thresh: 0.199"})), "..####/");
  EXPECT_EQ(cells("m.yaml", yaml_with({"free_thresh: 0.199", "mode: scale"})), "...###/");
  EXPECT_EQ(cells("m.yaml", yaml_with({"free_thresh: 0.25", "mode: raw", "negate: 1"})), "####.#/");

  dir.write("m.png", png_of(2, {0, 0, 255, 254, 255, 255}));
  EXPECT_EQ(cells("m.yaml", yaml_with({"image: m.png"})), "##./");
  EXPECT_EQ(cells("m.yaml", yaml_with({"image: m.png", "mode: raw"})), ".##/");
}

TEST_F(MapReader, NamesARosMapsImageAmongItsFiles) {
  const std::string image = dir.write("m.pgm", "P2 1 1 1 1");
  for (const char* line : {"image: m.pgm", "image: /moved/away/m.pgm"}) {
    EXPECT_EQ(read_scene({dir.write("m.yaml", yaml_with({line}))}).files, Words{image});
  }
}

TEST_F(MapReader, RefusesARosMapThatItWouldMisread) {
  dir.write("m.pgm", "P2 1 1 1 1");
  for (const auto& [line, problem] : std::vector<std::pair<std::string, std::string>>{
           {"origin: [0, 0, .nan]", "the origin's yaw is \".nan\""},
           {"origin: [0,5, 1,5, 0]", "origin is not three numbers"},
           {"resolution: 0,05", "resolution is \"0,05\""},
           {"resolution: 0", "resolution is \"0\""},
           {"free_thresh: 25", "free_thresh is \"25\""},
           {"negate: 2", "negate is \"2\""},
           {"mode: binary", "mode is \"binary\""},
           {"image: other.pgm", "there is no image file"},
           {"a: b: c", "this is not valid YAML"}}) {
    EXPECT_SAYS(refusal("m.yaml", yaml_with({line})), "m.yaml:1: " + problem);
  }
  EXPECT_SAYS(refusal("m.yaml", "image: m.pgm\n"), "m.yaml: the ROS map has no resolution");
  EXPECT_SAYS(refusal("m.yaml", yaml_with({"negate: 0", "negate: 1"})),
              "m.yaml:2: negate is set twice");
}

}  // namespace
}  // namespace navkiln::test
