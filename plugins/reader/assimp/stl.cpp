#include <fmt/core.h>

#include <array>
#include <cstdint>

#include "budget.hpp"
#include "common/bytes.hpp"
#include "common/face_cutter.hpp"
#include "formats.hpp"
#include "words.hpp"

namespace navkiln::models {
namespace {

constexpr std::size_t title_size = 80;
constexpr std::size_t facet_size = 50;

Vec3 read_vertex(Words& words) {
  Vec3 point;
  for (double* coordinate : {&point.x, &point.y, &point.z}) {
    const std::optional<double> number = number_in(words.next());
    if (!number || !std::isfinite(*number)) words.fail("a vertex lacks one of its three numbers");
    *coordinate = *number;
  }
  return point;
}

std::vector<VertexId> read_facet(Words& words, Scene& scene) {
  const auto expect = [&](std::string_view word, std::string_view keyword) {
    if (!is_keyword(word, keyword)) words.fail(fmt::format("a facet lacks its \"{}\"", keyword));
  };
  // The normal may be missing, or no number.
  std::string_view word = words.next();
  for (int i = 0; i < 4 && !is_keyword(word, "outer"); ++i) word = words.next();
  expect(word, "outer");
  expect(words.next(), "loop");
  std::vector<VertexId> corners;
  while (word = words.next(), corners.size() < 3 || is_keyword(word, "vertex")) {
    expect(word, "vertex");
    corners.push_back(scene.vertices.add(read_vertex(words)));
  }
  expect(word, "endloop");
  expect(words.next(), "endfacet");
  return corners;
}

Scene read_text(const ReadRequest& request) {
  Scene scene;
  kit::FaceCutter cutter(scene);
  Words words(request);
  for (std::string_view word = words.next(); !word.empty(); word = words.next()) {
    if (!is_keyword(word, "solid")) words.fail("\"solid\" is expected here");
    const PartId part = scene.parts.add({});
    std::vector<std::string>& names = scene.parts[part].names;
    const std::string_view name = trimmed(words.skip_line());
    // Tools write their own name after the solid's.
    const std::string_view first_word = name.substr(0, name.find_first_of(blanks));
    if (first_word != name) names.emplace_back(first_word);
    names.emplace_back(name.empty() ? "solid" : name);
    while (word = words.next(), is_keyword(word, "facet")) {
      cutter.add(read_facet(words, scene), part);
    }
    if (!is_keyword(word, "endsolid")) words.fail("\"facet\" or \"endsolid\" is expected here");
    words.skip_line();
  }
  return scene;
}

Scene read_binary(const ReadRequest& request) {
  kit::ByteReader file(request.path, request.content);
  file.take(title_size, "the header");
  const std::size_t facets = file.read<std::uint32_t>("the header");
  kit::ByteReader end = file;
  end.take(facets * facet_size, fmt::format("the {} facets that the header counts", facets));
  if (end.left() >= facet_size) end.fail("there are more facets than the header counts");
  Budget(request.path).require_triangles(static_cast<double>(facets));

  Scene scene;
  const PartId part = scene.parts.add({{"solid"}});
  using Point = std::array<float, 3>;
  for (std::size_t facet = 0; facet < facets; ++facet) {
    file.read<Point>("a normal");
    SceneTriangle& triangle = scene.triangles.emplace_back(SceneTriangle{.part = part});
    for (VertexId& corner : triangle.vertices) {
      const auto [x, y, z] = file.read<Point>("a vertex");
      if (!is_finite({x, y, z})) file.fail("a coordinate is not a finite number");
      corner = scene.vertices.add({x, y, z});
    }
    file.take(2, "a facet's attributes");
  }
  return scene;
}

}  // namespace

bool is_binary_stl(std::string_view content) {
  if (content.size() < title_size + 4) return false;
  kit::ByteReader file("", content, title_size);
  const std::size_t facets = file.read<std::uint32_t>("the header");
  return file.left() == facets * facet_size;
}

// A binary file's title may start with "solid" too, but its count has a zero byte.
Scene read_stl(const ReadRequest& request) {
  const bool has_zero = request.content.substr(0, 512).find('\0') != std::string_view::npos;
  const bool is_text =
      !is_binary_stl(request.content) && !has_zero && is_keyword(Words(request).next(), "solid");
  return is_text ? read_text(request) : read_binary(request);
}

}  // namespace navkiln::models
