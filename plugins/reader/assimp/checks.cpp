// Finds where an STL, FBX or DAE file is cut short or nested too deep.
#include <fmt/core.h>

#include <cstdint>

#include "common/bytes.hpp"
#include "common/input_limits.hpp"
#include "common/text.hpp"
#include "source.hpp"
#include "words.hpp"

namespace navkiln::assimp {
namespace {

constexpr std::size_t stl_title_size = 80;
constexpr std::size_t stl_facet_size = 50;

void check_stl_facet(Words& words) {
  const auto expect = [&](std::string_view keyword, int numbers = 0) {
    if (words.next() != keyword) words.fail(fmt::format("a facet lacks its \"{}\"", keyword));
    for (int i = 0; i < numbers; ++i) {
      if (!number_in(words.next())) words.fail("a vertex lacks one of its three numbers");
    }
  };
  words.skip_line();  // the normal
  expect("outer");
  expect("loop");
  for (int corner = 0; corner < 3; ++corner) expect("vertex", 3);
  expect("endloop");
  expect("endfacet");
}

void check_text_stl(const ReadRequest& request) {
  Words words(request);
  for (std::string_view word = words.next(); !word.empty(); word = words.next()) {
    if (word != "solid") words.fail("\"solid\" is expected here");
    words.skip_line();
    while ((word = words.next()) == "facet") check_stl_facet(words);
    if (word != "endsolid") words.fail("\"facet\" or \"endsolid\" is expected here");
    words.skip_line();
  }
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
    file.take(end - file.position(), fmt::format("the record \"{}\"", kit::printable(name)));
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

// What follows `start`, up to `end`. Empty if there is no such thing.
std::string_view between(std::string_view text, std::string_view start, std::string_view end) {
  const std::size_t first = text.find(start);
  if (first == std::string_view::npos) return {};
  text.remove_prefix(first + start.size());
  return text.substr(0, text.find(end));
}

Convention dae_convention(std::string_view text) {
  const std::string_view asset = between(text, "<asset", "</asset");
  const std::string_view up = between(asset, "<up_axis", "</");
  Convention convention{.up = 'y'};
  if (up.find("X_UP") != std::string_view::npos) convention.up = 'x';
  if (up.find("Z_UP") != std::string_view::npos) convention.up = 'z';
  const std::string_view unit = between(asset, "<unit", ">");
  for (const auto& [start, end] : {std::pair{"meter=\"", "\""}, std::pair{"meter='", "'"}}) {
    if (const auto metres = number_in(between(unit, start, end))) convention.metres = *metres;
  }
  return convention;
}

}  // namespace

void require_shallow_node(std::size_t depth, const std::string& path) {
  if (depth <= kit::deepest_node) return;
  throw Error(fmt::format("{}: its nodes are nested over {} deep", path, kit::deepest_node),
              "flatten the hierarchy, and export the level again");
}

bool is_binary_stl(std::string_view content) {
  if (content.size() < stl_title_size + 4) return false;
  kit::ByteReader file("", content, stl_title_size);
  const std::size_t facets = file.read<std::uint32_t>("the header");
  return file.left() == facets * stl_facet_size;
}

// A binary file's title may start with "solid" too, but its count has a zero byte.
Source check_stl(const ReadRequest& request) {
  const bool has_zero = request.content.substr(0, 512).find('\0') != std::string_view::npos;
  if (!is_binary_stl(request.content) && !has_zero && Words(request).next() == "solid") {
    check_text_stl(request);
    return {request.path, "stl", request.content};
  }
  kit::ByteReader file(request.path, request.content);
  file.take(stl_title_size, "the header");
  const std::size_t facets = file.read<std::uint32_t>("the header");
  file.take(facets * stl_facet_size, fmt::format("the {} facets that the header counts", facets));
  if (file.left() >= stl_facet_size) file.fail("there are more facets than the header counts");
  return {request.path, "stl", request.content.substr(0, file.position())};
}

Source check_fbx(const ReadRequest& request) {
  if (request.content.starts_with(binary_fbx_mark)) {
    check_binary_fbx(request);
  } else {
    check_text_fbx(request);
  }
  return {request.path, "fbx", request.content};
}

Source check_dae(const ReadRequest& request) {
  const std::string_view text = request.content;
  const std::size_t closing = text.rfind("</COLLADA");
  if (closing == std::string_view::npos || text.find('>', closing) == std::string_view::npos) {
    fail_on_line(request, text.size(), "the file ends without </COLLADA>");
  }
  return {request.path, "dae", text, {}, {}, dae_convention(text)};
}

}  // namespace navkiln::assimp
