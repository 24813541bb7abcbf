#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <navkiln/kit/text.hpp>
#include <navkiln/stages/reader.hpp>

#include "shared/text/text.hpp"

namespace navkiln {
namespace {

constexpr std::string_view blanks = " \t\x1A";  // DOS ended a file with Ctrl-Z
constexpr std::string_view land_letters = ".GS";
constexpr std::string_view blocked_letters = "@OT";
constexpr char water_letter = 'W';  // one moves within water, but never to or from the land
constexpr std::uint8_t water = 2;
constexpr const char* header_format =
    "a Moving AI map starts with the lines \"type octile\", \"height N\", \"width N\" and \"map\"";

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(blanks)));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string first_word(std::string_view line) {
  return kit::lower_case(line.substr(0, line.find_first_of(blanks)));
}

class Parser {
 public:
  explicit Parser(const ReadRequest& request) : path_(request.path), rest_(request.content) {}

  bool starts_like_a_map() {
    const bool has_type = first_word(next_line()) == "type";
    const std::string second = first_word(next_line());
    return has_type && (second == "height" || second == "width");
  }

  GridMap parse() && {
    read_header();
    for (int row = 0; row < map_.rows; ++row) read_row(row);
    if (!next_line().empty()) {
      fail(fmt::format("the map has more rows than its height of {}", map_.rows),
           "mend the height, or remove the extra rows");
    }
    return std::move(map_);
  }

 private:
  [[noreturn]] void fail(const std::string& problem, const std::string& remedy) const {
    throw Error(fmt::format("{}:{}: {}", path_, std::max<std::size_t>(line_, 1), problem), remedy);
  }

  // The next line that is not blank. Empty at the end of the file.
  std::string_view next_line() {
    while (!rest_.empty()) {
      const std::size_t end = std::min(rest_.size(), rest_.find_first_of("\r\n"));
      const std::string_view line = trimmed(rest_.substr(0, end));
      rest_.remove_prefix(end);
      rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest_.size(), 1));
      ++line_;
      if (!line.empty()) return line;
    }
    return {};
  }

  void read_header() {
    for (std::string_view line = next_line(); first_word(line) != "map"; line = next_line()) {
      const std::string key = first_word(line);
      if (line.empty()) fail("the file ends before the line \"map\"", header_format);
      if (key == "height" || key == "width") {
        (key == "height" ? map_.rows : map_.columns) = size_in(key, line.substr(key.size()));
      } else if (key != "type" && !key.starts_with('#')) {
        fail(fmt::format("\"{}\" is no line of a header", text::printable(line.substr(0, 40))),
             header_format);
      }
    }
    if (map_.rows == 0 || map_.columns == 0) {
      fail(fmt::format("the header has no {}", map_.rows == 0 ? "height" : "width"), header_format);
    }
  }

  [[nodiscard]] int size_in(const std::string& key, std::string_view text) const {
    text = trimmed(text);
    int size = 0;
    const char* end = std::from_chars(text.data(), text.data() + text.size(), size).ptr;
    if (size < 1 || end != text.data() + text.size()) {
      fail(fmt::format("the {} \"{}\" is not a number of cells", key,
                       text::printable(text.substr(0, 40))),
           "write a whole number from 1 up");
    }
    return size;
  }

  void read_row(int row) {
    const std::string_view line = next_line();
    if (line.empty()) {
      fail(fmt::format("the file ends after {} of its {} rows", row, map_.rows),
           "it may be cut short: copy it again, or mend the height");
    }
    for (std::size_t column = 0; column < line.size(); ++column) {
      if (line[column] == water_letter) {
        if (map_.terrains.empty()) map_.terrains = {"water"};
        map_.free.push_back(water);
        continue;
      }
      const bool free = land_letters.find(line[column]) != std::string_view::npos;
      if (!free && blocked_letters.find(line[column]) == std::string_view::npos) {
        fail(fmt::format("\"{}\" in column {} is no kind of cell",
                         text::printable(line.substr(column, 1)), column + 1),
             "land is '.', 'G' or 'S', water is 'W', and blocked cells are '@', 'O' or 'T'");
      }
      map_.free.push_back(free ? 1 : 0);
    }
    if (line.size() != static_cast<std::size_t>(map_.columns)) {
      fail(
          fmt::format("the row has {} cells, but the map's width is {}", line.size(), map_.columns),
          "mend the row or the width; if the file is cut short, copy it again");
    }
  }

  std::string path_;
  std::string_view rest_;
  std::size_t line_ = 0;
  GridMap map_;
};

class GridMapReader final : public Reader {
 public:
  static PluginInfo describe() {
    return {.name = "grid-map",
            .summary = "Moving AI grid maps: a letter for each free or blocked cell",
            .citation = "Sturtevant, Benchmarks for Grid-Based Pathfinding, 2012",
            .extensions = {"map"}};
  }

  [[nodiscard]] bool probe(const ReadRequest& request) const override {
    return Parser({.content = request.content.substr(0, 1024)}).starts_like_a_map();
  }

  Scene read(const ReadRequest& request, Context& /*context*/) const override {
    return {.map = Parser(request).parse()};
  }
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::GridMapReader)
