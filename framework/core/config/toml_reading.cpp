#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <navkiln/error.hpp>

#include "toml_text.hpp"

namespace navkiln {
namespace {

namespace fs = std::filesystem;

// For messages. Every value holds one, so a long name is cut short.
std::string key_of(const std::string& table_key, std::string_view name) {
  constexpr std::size_t longest = 200;
  return (table_key.empty() ? "" : table_key + ".") + toml_key(name.substr(0, longest));
}

// The last of the quotes that close the text which opens at `start`.
std::size_t closing_quote(std::string_view toml, std::size_t start) {
  const char quote = toml[start];
  const std::string three(3, quote);
  const std::string mark = toml.substr(start).starts_with(three) ? three : std::string(1, quote);
  std::size_t at = start + mark.size();
  while (at < toml.size() && !toml.substr(at).starts_with(mark)) {
    at += quote == '"' && toml[at] == '\\' ? 2 : 1;
  }
  return std::min(toml.find_first_not_of(quote, at), toml.size()) - 1;
}

// Tables are handled by recursion, and toml++ lets dotted keys nest them without end.
constexpr std::size_t deepest = 32;

std::optional<std::ptrdiff_t> first_line_too_deep(std::string_view toml) {
  std::vector<std::size_t> open{0};  // the depth just inside each bracket
  std::size_t depth = 0;
  for (std::size_t at = 0; at < toml.size(); ++at) {
    const char letter = toml[at];
    if (letter == '"' || letter == '\'') at = closing_quote(toml, at);
    if (letter == '#') at = std::min(toml.find('\n', at), toml.size()) - 1;
    if (letter == '.') ++depth;
    if (letter == '[' || letter == '{') open.push_back(++depth);
    if ((letter == ']' || letter == '}') && open.size() > 1) open.pop_back();
    if (letter == ',' || letter == '\n') depth = open.back();
    if (depth > deepest) return std::ranges::count(toml.substr(0, at), '\n') + 1;
  }
  return std::nullopt;
}

// It empties the tables and lists of `node` as it goes, so that a long file is not held twice.
Value convert(toml::node& node, std::string key, const Origin& origin) {
  Value value{.key = std::move(key), .origin = origin};
  if (origin.line != 0) value.origin.line = node.source().begin.line;

  if (toml::table* table = node.as_table()) {
    std::vector<Value>& members = value.children.own();
    members.reserve(table->size());
    for (auto&& [name, member] : *table) {
      members.push_back(convert(member, key_of(value.key, name.str()), origin));
      members.back().name = name.str();
    }
    table->clear();
  } else if (toml::array* array = node.as_array()) {
    value.content = Value::ListTag{};
    std::vector<Value>& items = value.children.own();
    items.reserve(array->size());
    for (toml::node& item : *array) {
      items.push_back(convert(item, fmt::format("{}[{}]", value.key, items.size()), origin));
    }
    array->clear();
  } else if (const auto* flag = node.as_boolean()) {
    value.content = flag->get();
  } else if (const auto* integer = node.as_integer()) {
    value.content = integer->get();
  } else if (const auto* number = node.as_floating_point()) {
    value.content = number->get();
  } else if (const auto* text = node.as_string()) {
    value.content = text->get();
  } else {
    value.content = Value::DateTag{};
  }
  return value;
}

// A table with one key, or nothing if `line` is not that.
std::optional<toml::table> parse_line(const std::string& line) {
  if (first_line_too_deep(line)) return std::nullopt;
  try {
    toml::table table = toml::parse(line);
    if (table.size() == 1) return table;
  } catch (const toml::parse_error&) {  // NOLINT(bugprone-empty-catch): it may be a bare string
  }
  return std::nullopt;
}

// TOML; else a list without its brackets, such as "2,4"; else a bare string.
Value parse_typed(const std::string& typed, const std::string& key, const Origin& origin) {
  auto parsed = parse_line("value = " + typed);
  if (!parsed && typed.find(',') != std::string::npos)
    parsed = parse_line("value = [" + typed + "]");
  Value value = parsed ? convert(*parsed->get("value"), key, origin)
                       : Value{.content = typed, .key = key, .origin = origin};
  value.typed = typed;
  return value;
}

std::string_view line_of(std::string_view text, std::size_t number) {
  for (; number > 1; --number) text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  return text.substr(0, text.find_first_of("\r\n"));
}

// Text pasted from a page brings letters along that look right, and are not.
std::string remedy_for_line(std::string_view line) {
  const auto has = [&](std::string_view part) { return line.find(part) != std::string::npos; };
  if (has("\u00A0")) return "that line has a no-break space: type a plain space instead";
  if (has("\u201C") || has("\u2018")) return "that line has curly quotes: type straight ones";
  if (has("```")) return "remove the ``` lines round the config";
  if (has("\\")) return "put a text that has a backslash in 'single quotes'";
  return "write each [table] and each KEY = VALUE once, with texts in quotes and numbers like 0.5";
}

}  // namespace

Value parse_toml(std::string_view text, const std::string& source, const fs::path& folder) {
  std::string clean(text);
  if (clean.find('\n') == std::string::npos) std::replace(clean.begin(), clean.end(), '\r', '\n');
  if (const auto line = first_line_too_deep(clean)) {
    throw Error(
        fmt::format("{}:{}: keys and lists are nested over {} deep", source, *line, deepest),
        "no setting lies that deep: look for stray dots or brackets");
  }
  try {
    toml::table root = toml::parse(clean);
    return convert(root, "", {Origin::in(source, folder).source, 1});
  } catch (const toml::parse_error& failure) {
    const toml::source_position place = failure.source().begin;
    throw Error(fmt::format("{}:{}:{}: this is not valid TOML: {}", source, place.line,
                            place.column, failure.description()),
                remedy_for_line(line_of(clean, place.line)));
  }
}

Value parse_assignment(const std::string& assignment) {
  std::error_code ignored;
  const Origin origin = Origin::in("--set " + assignment, fs::current_path(ignored));
  const std::size_t equals = assignment.find('=');
  const std::string key = assignment.substr(0, equals);
  auto tables =
      key.find_first_of("[\n") == std::string::npos ? parse_line(key + "= 0") : std::nullopt;
  if (equals == std::string::npos || !tables) {
    throw Error(origin.source->name + ": this is not KEY=VALUE",
                "write it like --set agent.radius=0.4");
  }

  Value root = convert(*tables, "", origin);
  Value* leaf = &root;
  while (!leaf->children.empty()) leaf = &leaf->children.own().front();

  std::string typed = assignment.substr(equals + 1);
  typed.erase(0, typed.find_first_not_of(" \t"));
  typed.erase(typed.find_last_not_of(" \t\r\n") + 1);
  Value value = parse_typed(typed, leaf->key, origin);
  value.name = leaf->name;
  *leaf = std::move(value);
  return root;
}

}  // namespace navkiln
