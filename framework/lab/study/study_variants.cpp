// The [matrix], [variants] and [columns] of a study file.
#include <fmt/core.h>

#include <algorithm>

#include "files.hpp"
#include "layers.hpp"
#include "plugin_library.hpp"
#include "study_file.hpp"
#include "toml_text.hpp"

namespace navkiln::study {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_variants = 10'000;

// The parser sorts keys by name, but people expect the order in which they wrote them.
void sort_as_written(std::vector<Value>& values) {
  std::ranges::stable_sort(values, {}, [](const Value& value) { return value.origin.line; });
}

void list_members(const Value& table, const std::string& prefix, bool (*is_leaf)(const Value&),
                  std::vector<Value>& members) {
  for (Value member : table.members()) {
    member.name = prefix + member.name;
    if (member.is<Value::TableTag>() && (is_leaf == nullptr || !is_leaf(member))) {
      list_members(member, member.name + ".", is_leaf, members);
    } else {
      members.push_back(member);
    }
  }
}

// Such as "watershed" or "cell=0.3".
std::string label_of(const Value& axis, const Value& choice) {
  const auto looks_alike = [&](const Value& other) {
    return short_text(other) == short_text(choice);
  };
  const bool is_clear = !axis.is<Value::ListTag>() ||
                        std::count_if(axis.children.begin(), axis.children.end(), looks_alike) == 1;
  const std::string text = is_clear ? short_text(choice) : toml_value(choice);
  const std::string last = axis.name.substr(axis.name.rfind('.') + 1);
  return last == "use" || last == "preset" ? text : last + "=" + text;
}

std::vector<Variant> combinations(const Value& matrix, const std::vector<Value>& axes) {
  if (axes.empty()) return {};
  std::size_t count = 1;
  for (const Value& axis : axes) {
    if (axis.list("[\"one\", \"another\"]").empty()) axis.fail("is empty", "list its values");
    count *= axis.children.size();
    if (count > most_variants) {
      matrix.fail(fmt::format("has over {} combinations", most_variants), "split the study");
    }
  }
  std::vector<Variant> variants;
  std::vector<Value> choices(axes.size());
  for (std::size_t number = 0; number < count; ++number) {
    for (std::size_t i = axes.size(), rest = number; i-- > 0; rest /= axes[i].children.size()) {
      choices[i] = axes[i].children.items()[rest % axes[i].children.size()];
    }
    variants.push_back(variant_of(axes, choices));
  }
  return variants;
}

// One file for all levels, with {level} for the stem of each one's, or a table by their names.
Texts read_meshes(const Value& mesh, const std::vector<LevelEntry>& levels) {
  constexpr std::string_view gap = "{level}";
  Texts meshes;
  for (const LevelEntry& level : levels) {
    if (!level.source.scene.empty())
      mesh.fail("cannot be used with a scene", "name a level's file");
    const Value& name = mesh.is<Value::TableTag>() ? mesh.require(level.name) : mesh;
    std::string text = name.text();
    if (const std::size_t place = text.find(gap); place != std::string::npos) {
      text.replace(
          place, gap.size(),
          level.source.file.empty() ? level.name : fs::path(level.source.file).stem().string());
    } else if (&name == &mesh && std::ranges::any_of(levels, [&](const LevelEntry& other) {
                 return other.source.file != level.source.file ||
                        (&other != &level && level.source.file.empty());
               })) {
      mesh.fail("is one file for several levels", "write it like \"meshes/{level}.obj\"");
    }
    const fs::path file = (name.folder() / text).lexically_normal();
    if (!fs::is_regular_file(status_of(file))) {
      name.fail("names no file: " + toml_text(text), "give it relative to the study file");
    }
    meshes[level.name] = file.string();
  }
  return meshes;
}

// A single variant that sets a key of the matrix has its place in that column too.
void fill_columns(const Value& table, StudyFile& study) {
  std::vector<Value> columns = table.members();
  sort_as_written(columns);
  Names names;
  for (const Variant& variant : study.variants) names.push_back(variant.name);
  for (const Value& column : columns) {
    column.allow_only(names);
    add_new(study.columns, {column.name});
  }
  for (Variant& variant : study.variants) {
    for (const Value& setting : dotted_members(variant.config)) {
      if (contains(study.columns, setting.name)) variant.columns.emplace(setting.name, setting);
    }
    for (const Value& column : columns) {
      if (const Value* value = column.find(variant.name)) variant.columns[column.name] = *value;
    }
  }
}

}  // namespace

std::string short_text(const Value& value) {
  if (value.is<Value::ListTag>()) {
    std::string text;
    for (const Value& item : value.children) text += (text.empty() ? "" : ",") + short_text(item);
    return text.empty() ? "none" : text;
  }
  if (!value.is<std::string>()) return toml_value(value);
  const fs::path file = value.text();
  const bool is_file = contains({library_extension, ".py", ".toml"}, file.extension().string());
  return is_file ? file.stem().string() : value.text();
}

std::vector<Value> dotted_members(const Value& table, bool (*is_leaf)(const Value&)) {
  std::vector<Value> members;
  list_members(table, "", is_leaf, members);
  sort_as_written(members);
  return members;
}

// A combination is first a table, so that its preset lies under its other keys.
Variant variant_of(const std::vector<Value>& axes, const std::vector<Value>& choices) {
  Variant variant;
  Value table;
  for (std::size_t i = 0; i < axes.size(); ++i) {
    variant.name += (i == 0 ? "" : "+") + label_of(axes[i], choices[i]);
    table.children.own().emplace_back(choices[i]).name = axes[i].name;
    variant.columns[axes[i].name] = choices[i];
  }
  lay_over(table, variant.config);
  return variant;
}

void read_variants(const Value& root, StudyFile& study) {
  const std::vector<Value> axes = dotted_members(root.table("matrix"));
  for (const Value& axis : axes) add_new(study.columns, {axis.name});
  study.variants = combinations(root.table("matrix"), axes);
  std::vector<Value> singles = root.table("variants").members();
  sort_as_written(singles);
  for (const Value& single : singles) {
    if (single.name.empty()) single.fail("has an empty name", "give it one");
    lay_over(single, study.variants.emplace_back(Variant{single.name}).config);
  }
  if (study.variants.empty()) study.variants = {{.name = "base"}};

  Names names;
  for (Variant& variant : study.variants) {
    if (contains(names, variant.name)) {
      throw Error(fmt::format("{}: two variants are called {}", root.table("matrix").where(),
                              toml_text(variant.name)),
                  "list each value of the matrix once, and give single variants other names");
    }
    names.push_back(variant.name);
    if (const Value* mesh = variant.config.find("mesh"))
      variant.meshes = read_meshes(*mesh, study.levels);
    variant.config = without(variant.config, {"mesh"});
  }
  fill_columns(root.table("columns"), study);
}

}  // namespace navkiln::study
