// The [matrix] and the [variants] of a study file.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "layers.hpp"
#include "study_file.hpp"
#include "toml_text.hpp"

namespace navkiln::study {
namespace {

constexpr std::size_t most_variants = 10'000;

// The parser sorts keys by name, but people expect the order in which they wrote them.
void sort_as_written(std::vector<Value>& values) {
  std::ranges::stable_sort(values, {}, [](const Value& value) { return value.origin.line; });
}

// Each axis is a list, named by its dotted key, which may have been written with or without quotes.
void list_axes(const Value& table, const std::string& prefix, std::vector<Value>& axes) {
  for (Value member : table.members()) {
    member.name = prefix + member.name;
    if (member.is<Value::TableTag>()) {
      list_axes(member, member.name + ".", axes);
      continue;
    }
    if (member.list("[\"one\", \"another\"]").empty()) member.fail("is empty", "list its values");
    axes.push_back(member);
  }
}

std::string short_text(const Value& value) {
  if (value.is<Value::ListTag>()) {
    std::string text;
    for (const Value& item : value.children) text += (text.empty() ? "" : ",") + short_text(item);
    return text.empty() ? "none" : text;
  }
  if (!value.is<std::string>()) return toml_value(value);
  const std::filesystem::path file = value.text();
  const bool is_file = file.extension() == ".so" || file.extension() == ".toml";
  return is_file ? file.stem().string() : value.text();
}

// Such as "watershed" or "cell=0.3".
std::string label_of(const Value& axis, const Value& choice) {
  const auto looks_alike = [&](const Value& other) {
    return short_text(other) == short_text(choice);
  };
  const bool is_clear = std::count_if(axis.children.begin(), axis.children.end(), looks_alike) == 1;
  const std::string text = is_clear ? short_text(choice) : toml_value(choice);
  const std::string last = axis.name.substr(axis.name.rfind('.') + 1);
  return last == "use" || last == "preset" ? text : last + "=" + text;
}

std::vector<Variant> combinations(const Value& matrix) {
  std::vector<Value> axes;
  list_axes(matrix, "", axes);
  if (axes.empty()) return {};
  sort_as_written(axes);

  // A combination is first a table, so that its preset lies under its other keys.
  std::vector<Variant> variants(1);
  for (const Value& axis : axes) {
    if (variants.size() * axis.children.size() > most_variants) {
      matrix.fail(fmt::format("has over {} combinations", most_variants), "split the study");
    }
    std::vector<Variant> longer;
    for (const Variant& variant : variants) {
      for (Value choice : axis.children) {
        Variant& next = longer.emplace_back(variant);
        next.name += (variant.name.empty() ? "" : "+") + label_of(axis, choice);
        choice.name = axis.name;
        next.config.children.own().push_back(choice);
      }
    }
    variants = std::move(longer);
  }
  return variants;
}

}  // namespace

std::vector<Variant> read_variants(const Value& root) {
  std::vector<Variant> variants = combinations(root.table("matrix"));
  std::vector<Value> singles = root.table("variants").members();
  sort_as_written(singles);
  for (const Value& single : singles) {
    if (single.name.empty()) single.fail("has an empty name", "give it one");
    variants.push_back({single.name, single});
  }
  if (variants.empty()) return {{.name = "base"}};

  Names names;
  for (Variant& variant : variants) {
    if (contains(names, variant.name)) {
      throw Error(fmt::format("{}: two variants are called {}", root.table("matrix").where(),
                              toml_text(variant.name)),
                  "list each value of the matrix once, and give single variants other names");
    }
    names.push_back(variant.name);
    Value config;
    lay_over(variant.config, config);
    variant.config = std::move(config);
  }
  return variants;
}

}  // namespace navkiln::study
