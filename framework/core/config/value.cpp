#include "value.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <navkiln/error.hpp>
#include <navkiln/kit/text.hpp>

#include "toml_text.hpp"

namespace navkiln {
namespace {

std::optional<double> number_in(const Value& value) {
  if (value.is<double>()) return std::get<double>(value.content);
  if (value.is<std::int64_t>()) return std::get<std::int64_t>(value.content);
  // TOML has no ".5" or "5.", but people type them.
  return value.typed ? kit::parse_number(*value.typed) : std::nullopt;
}

bool holds(const Range& range, double number) {
  return (range.excludes_min ? number > range.min : number >= range.min) && number <= range.max &&
         (range.allows_infinity || std::isfinite(number));
}

// Such as " from 0 to 90", to follow "a number".
std::string describe(const Range& range) {
  const bool has_min = std::isfinite(range.min);
  const bool has_max = std::isfinite(range.max);
  if (range.excludes_min) return fmt::format(" above {}", range.min);
  if (has_min && has_max) return fmt::format(" from {} to {}", range.min, range.max);
  if (has_min) return fmt::format(" of {} or more", range.min);
  return has_max ? fmt::format(" of {} or less", range.max) : "";
}

std::string remedy_for_number(const Value& value) {
  if (value.is<std::string>() && kit::parse_number(value.text())) return "write it without quotes";
  if (number_in(value)) return "choose a value in that range";
  return "write a plain number, with no unit, and a point before any decimals";
}

std::string_view trimmed(std::string_view text, std::string_view unwanted) {
  text.remove_prefix(std::min(text.find_first_not_of(unwanted), text.size()));
  return text.substr(0, text.find_last_not_of(unwanted) + 1);
}

// Takes "a,b", and also "[a, b]", which is what a shell leaves of ["a", "b"].
Names split_at_commas(std::string_view text) {
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  Names parts;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find(',', start), text.size());
    const std::string_view part = trimmed(text.substr(start, end - start), " \"'");
    if (!part.empty()) parts.emplace_back(part);
    start = end + 1;
  }
  return parts;
}

}  // namespace

Origin Origin::in(std::string name, std::filesystem::path folder) {
  return {std::make_shared<const Source>(Source{std::move(name), std::move(folder)})};
}

std::string Value::where() const {
  if (!origin.source) return {};
  const std::string& source = origin.source->name;
  return origin.line == 0 ? source : fmt::format("{}:{}", source, origin.line);
}

std::filesystem::path Value::folder() const {
  return origin.source ? origin.source->folder : std::filesystem::path();
}

bool Value::flag() const {
  if (!is<bool>()) fail_expecting("true or false", "write it in lower case, without quotes");
  return std::get<bool>(content);
}

std::int64_t Value::integer(const Range& range) const {
  const auto found = number_in(*this);
  if (found && holds(range, *found)) {
    if (is<std::int64_t>()) return std::get<std::int64_t>(content);
    if (*found == std::floor(*found) && std::abs(*found) < 0x1p63) {
      return static_cast<std::int64_t>(*found);
    }
  }
  fail_expecting("a whole number" + describe(range), remedy_for_number(*this));
}

double Value::number(const Range& range) const {
  const auto found = number_in(*this);
  if (found && holds(range, *found)) return *found;
  const bool too_large = found && std::isinf(*found) && !range.allows_infinity;
  fail_expecting((too_large ? "a finite number" : "a number") + describe(range),
                 remedy_for_number(*this));
}

std::string Value::text() const {
  if (is<std::string>()) return std::get<std::string>(content);
  if (typed && !is<ListTag>() && !is<TableTag>()) return *typed;
  fail_expecting("a text", "write one value, in quotes");
}

std::string Value::choice(const Names& choices) const {
  const std::string written = is<std::string>() ? text() : typed.value_or("");
  if (contains(choices, written)) return written;
  Names quoted;
  for (const std::string& option : choices) quoted.push_back(toml_text(option));
  fail_expecting(join(quoted, "or"), did_you_mean(written, choices) + "choose one of those");
}

Names Value::texts() const {
  if (!is<ListTag>()) {
    const bool is_bare = typed && text() == *typed;
    if (is_bare) return split_at_commas(*typed);
    if (is<std::string>()) return {text()};
  }
  Names found;
  for (const Value& item : list(R"(["a", "b"])")) found.push_back(item.text());
  return found;
}

std::vector<double> Value::numbers(std::size_t count, std::string_view form,
                                   const Range& range) const {
  if (!is<ListTag>() || children.size() != count) {
    fail_expecting(fmt::format("a list of {} numbers", count), fmt::format("write it as {}", form));
  }
  std::vector<double> found;
  found.reserve(count);
  for (const Value& item : children) found.push_back(item.number(range));
  return found;
}

Vec3 Value::point(const Range& range) const {
  const std::vector<double> xyz = numbers(3, "[x, y, z]", range);
  return {xyz[0], xyz[1], xyz[2]};
}

const std::vector<Value>& Value::list(std::string_view form) const {
  if (!is<ListTag>()) fail_expecting("a list", fmt::format("write it as {}", form));
  return children.items();
}

const std::vector<Value>& Value::members() const {
  if (!is<TableTag>())
    fail_expecting("a table", fmt::format("set its keys, as {}.KEY = VALUE", key));
  return children.items();
}

const Value* Value::find(std::string_view member) const {
  for (const Value& child : members()) {
    if (child.name == member) return &child;
  }
  return nullptr;
}

const Value& Value::require(std::string_view member) const {
  const Value* found = find(member);
  if (found == nullptr) fail(fmt::format("lacks the key \"{}\"", member), "add it");
  return *found;
}

const Value& Value::table(std::string_view member) const {
  static const Value empty;
  const Value* found = find(member);
  return found != nullptr ? *found : empty;
}

void Value::allow_only(const Names& known) const {
  for (const Value& child : members()) {
    if (contains(known, child.name)) continue;
    throw Error(fmt::format("{}: {} has no key \"{}\"", child.where(), key, child.name),
                did_you_mean(child.name, known) + "its keys are " + join(known));
  }
}

void Value::merge(const Value& later) {
  if (!is<TableTag>() || !later.is<TableTag>()) {
    *this = later;
    return;
  }
  std::vector<Value>& members = children.own();
  for (const Value& member : later.children) {
    const auto has_its_name = [&](const Value& child) { return child.name == member.name; };
    const auto earlier = std::ranges::find_if(members, has_its_name);
    if (earlier == members.end()) {
      members.push_back(member);
    } else {
      earlier->merge(member);
    }
  }
}

void Value::fail(const std::string& problem, const std::string& remedy) const {
  throw Error(fmt::format("{}: {} {}", where(), key, problem), remedy);
}

void Value::fail_expecting(std::string_view expected, const std::string& remedy) const {
  constexpr std::size_t longest_shown = 60;
  std::string found = is<TableTag>() ? "a table" : toml_value(*this);
  if (found.size() > longest_shown) found = is<ListTag>() ? "that list" : "that text";
  fail(fmt::format("must be {}, not {}", expected, found), remedy);
}

}  // namespace navkiln
