// Finds where an STL or FBX file is cut short.
#include <fmt/core.h>

#include <cmath>
#include <cstdint>
#include <optional>

#include <navkiln/kit/bytes.hpp>
#include "shared/text/text.hpp"
#include "source.hpp"
#include "words.hpp"

namespace navkiln::models {
namespace {

constexpr std::size_t stl_title_size = 80;
constexpr std::size_t stl_facet_size = 50;

void expect(Words& words, std::string_view keyword) {
  if (!kit::is_keyword(words.next(), keyword)) {
    words.fail(fmt::format("a facet lacks its \"{}\"", keyword));
  }
}

// `origin` is set from the file's first vertex. It is zero for a level near zero.
void copy_stl_facet(Words& words, std::optional<Vec3>& origin, std::string& text) {
  words.skip_line();  // the normal
  expect(words, "outer");
  expect(words, "loop");
  text += "facet normal 0 0 0\nouter loop\n";
  for (int corner = 0; corner < 3; ++corner) {
    expect(words, "vertex");
    Vec3 point;
    for (double* coordinate : {&point.x, &point.y, &point.z}) {
      *coordinate = kit::parse_local_number(words.next()).value_or(NAN);
    }
    if (!is_finite(point)) words.fail("a vertex lacks one of its three numbers");
    const auto coarse = [](double value) { return std::trunc(value / 4096) * 4096; };
    if (!origin) origin = {coarse(point.x), coarse(point.y), coarse(point.z)};
    point = point - *origin;
    text += fmt::format("vertex {} {} {}\n", point.x, point.y, point.z);
  }
  expect(words, "endloop");
  expect(words, "endfacet");
  text += "endloop\nendfacet\n";
}

// Assimp gets a copy with keywords in lower case, and near zero, where its floats are fine.
Source check_text_stl(const ReadRequest& request) {
  std::string text;
  std::optional<Vec3> origin;
  Words words(request);
  for (std::string_view word = words.next(); !word.empty(); word = words.next()) {
    if (!kit::is_keyword(word, "solid")) words.fail("\"solid\" is expected here");
    text += fmt::format("solid{}\n", words.skip_line());
    while (word = words.next(), kit::is_keyword(word, "facet")) copy_stl_facet(words, origin, text);
    if (!kit::is_keyword(word, "endsolid"))
      words.fail("\"facet\" or \"endsolid\" is expected here");
    text += fmt::format("endsolid{}\n", words.skip_line());
  }
  return {request.path, "stl", std::move(text), origin.value_or(Vec3{})};
}

// Each record says where it ends. An empty one and a footer close the file.
void check_binary_fbx(const ReadRequest& request) {
  kit::ByteReader file(request.path, request.content);
  file.take(23, "the header");
  const bool wide = file.read<std::uint32_t>("the header") >= 7500;
  while (true) {
    const std::uint64_t end =
        wide ? file.read<std::uint64_t>("a record") : file.read<std::uint32_t>("a record");
    if (end == 0) break;
    file.take(wide ? 16 : 8, "a record");
    const std::string_view name = file.take(file.read<std::uint8_t>("a record"), "a record");
    if (end < file.position()) file.fail("a record ends before it starts");
    file.take(end - file.position(), fmt::format("the record \"{}\"", text::printable(name)));
  }
  constexpr std::size_t shortest_footer = 156;
  file.take(shortest_footer, "the footer");
}

void check_text_fbx(const ReadRequest& request) {
  const std::string_view text = request.content;
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"' || text[at] == ';') {
      at = std::min(text.find(text[at] == '"' ? '"' : '\n', at + 1), text.size());
    } else if (text[at] == '{') {
      ++depth;
    } else if (text[at] == '}' && --depth < 0) {
      fail_on_line(request, at, "this brace closes nothing");
    }
  }
  if (depth > 0) fail_on_line(request, text.size(), "the file ends with a brace still open");
  if (text.find("Connections:") == std::string_view::npos) {
    fail_on_line(request, text.size(), "the file ends without FBX's section \"Connections\"");
  }
}

}  // namespace

bool is_binary_stl(std::string_view content) {
  if (content.size() < stl_title_size + 4) return false;
  kit::ByteReader file("", content, stl_title_size);
  const std::size_t facets = file.read<std::uint32_t>("the header");
  return file.left() == facets * stl_facet_size;
}

// A binary file's title may start with "solid" too, but its count has a zero byte.
Source check_stl(const ReadRequest& request) {
  const bool has_zero = request.content.substr(0, 512).find('\0') != std::string_view::npos;
  if (!is_binary_stl(request.content) && !has_zero &&
      kit::is_keyword(Words(request).next(), "solid")) {
    return check_text_stl(request);
  }
  kit::ByteReader file(request.path, request.content);
  file.take(stl_title_size, "the header");
  const std::size_t facets = file.read<std::uint32_t>("the header");
  file.take(facets * stl_facet_size, fmt::format("the {} facets that the header counts", facets));
  if (file.left() >= stl_facet_size) file.fail("there are more facets than the header counts");
  return {request.path, "stl", std::string(request.content.substr(0, file.position()))};
}

Source check_fbx(const ReadRequest& request) {
  if (request.content.starts_with(binary_fbx_mark)) {
    check_binary_fbx(request);
  } else {
    check_text_fbx(request);
  }
  return {request.path, "fbx", std::string(request.content)};
}

}  // namespace navkiln::models
