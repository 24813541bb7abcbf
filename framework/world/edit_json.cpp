#include <fmt/core.h>

#include <navkiln/error.hpp>
#include <navkiln/world_edit.hpp>
#include <nlohmann/json.hpp>

#include "encoding.hpp"
#include "files.hpp"
#include "links.hpp"
#include "volumes.hpp"

namespace navkiln {
namespace {

using Json = nlohmann::ordered_json;
// An ordered object copies its members as it grows, by recursion, however deep they are.
using ReadJson = nlohmann::json;

constexpr int deepest = 8;               // more than an edit needs, and little enough for the stack
constexpr std::size_t longest_key = 64;  // each value below a key holds a copy of it
constexpr const char* example =
    R"(write edits like [{"add": "crate", "box": {"centre": [4, 1, 4], "size": [2, 2, 2]}}, )"
    R"({"remove": "crate"}])";

// As a config's values, so that shapes are read and refused alike in both. A null member is unset.
Value value_of(const ReadJson& json, const std::string& key, const Origin& origin, int depth) {
  Value value{.key = key, .origin = origin};
  if (depth > deepest) value.fail("is nested too deeply", example);
  if (json.is_object()) {
    for (const auto& [name, member] : json.items()) {
      if (member.is_null()) continue;
      if (name.size() > longest_key) value.fail("has a key that is far too long", example);
      Value child = value_of(member, fmt::format("{}.{}", key, name), origin, depth + 1);
      child.name = name;
      value.children.own().push_back(std::move(child));
    }
  } else if (json.is_array()) {
    value.content = Value::ListTag{};
    for (const ReadJson& item : json) {
      const std::string item_key = fmt::format("{}[{}]", key, value.children.size());
      value.children.own().push_back(value_of(item, item_key, origin, depth + 1));
    }
  } else if (json.is_boolean()) {
    value.content = json.get<bool>();
  } else if (json.is_number()) {
    value.content = json.get<double>();
  } else if (json.is_string()) {
    value.content = json.get<std::string>();
  } else {
    value.fail("is null", "give it a value");
  }
  return value;
}

std::string read_name(const Value& value) {
  std::string name = value.text();
  if (name.empty()) value.fail("is empty", "give a name");
  return name;
}

shape::Geometry read_geometry(const Value& table) {
  table.allow_only({"vertices", "triangles"});
  shape::Geometry geometry;
  for (const Value& vertex : table.require("vertices").list("[[x, y, z], ...]")) {
    geometry.vertices.push_back(vertex.point());
  }
  for (const Value& triangle : table.require("triangles").list("[[0, 1, 2], ...]")) {
    const std::vector<double> corners = triangle.numbers(3, "[0, 1, 2]", {});
    auto& stored = geometry.triangles.emplace_back();
    for (std::size_t i = 0; i < stored.size(); ++i) {
      if (!(corners[i] >= 0 && corners[i] < static_cast<double>(geometry.vertices.size())) ||
          corners[i] != std::floor(corners[i])) {
        triangle.fail(fmt::format("names the vertex {}, but there are {}", corners[i],
                                  geometry.vertices.size()),
                      "count the vertices from 0");
      }
      stored[i] = static_cast<std::uint32_t>(corners[i]);
    }
  }
  return geometry;
}

WorldEdit read_edit(const Value& item) {
  if (!item.is<Value::TableTag>()) item.fail_expecting("an object", example);
  item.allow_only(
      {"add", "remove", "box", "cylinder", "prism", "link", "geometry", "area", "tags"});
  if (const Value* name = item.find("remove")) {
    if (item.children.size() > 1) {
      item.fail(R"(has more than "remove")", "make each removal an edit of its own");
    }
    return {.name = read_name(*name)};
  }
  if (item.find("add") == nullptr) item.fail(R"(has neither "add" nor "remove")", example);

  std::vector<Shape> shapes = read_solids(item);
  if (const Value* link = item.find("link")) {
    link->allow_only(link_shape_keys());
    shapes.emplace_back(read_link_shape(*link));
  }
  if (const Value* geometry = item.find("geometry")) shapes.emplace_back(read_geometry(*geometry));
  if (shapes.size() != 1) {
    item.fail(shapes.empty() ? "has no shape" : "has more than one shape",
              "give it one box, cylinder, prism, link or geometry");
  }
  const Value* area = item.find("area");
  return {read_name(item.require("add")), shapes.front(), area != nullptr ? read_name(*area) : "",
          read_tags(item)};
}

Json json_of(Vec3 point) { return Json::array({point.x, point.y, point.z}); }

void add_shape(const shape::Box& box, Json& edit) {
  edit["box"] = {{"centre", json_of(box.centre)}, {"size", json_of(box.size)}};
  if (box.yaw != 0) edit["box"]["yaw"] = box.yaw;
}

void add_shape(const shape::Cylinder& cylinder, Json& edit) {
  edit["cylinder"] = {
      {"base", json_of(cylinder.base)}, {"radius", cylinder.radius}, {"height", cylinder.height}};
}

void add_shape(const shape::Prism& prism, Json& edit) {
  edit["prism"] = {{"outline", prism.outline}, {"bottom", prism.bottom}, {"top", prism.top}};
}

void add_shape(const shape::Link& link, Json& edit) {
  edit["link"] = {
      {"from", json_of(link.from)}, {"to", json_of(link.to)}, {"both_ways", link.both_ways}};
  if (link.cost) edit["link"]["cost"] = *link.cost;
  if (!link.agents.empty()) edit["link"]["agents"] = link.agents;
  if (link.blockable) edit["link"]["blockable"] = *link.blockable;
}

void add_shape(const shape::Geometry& geometry, Json& edit) {
  Json vertices = Json::array();
  for (const Vec3& vertex : geometry.vertices) vertices.push_back(json_of(vertex));
  edit["geometry"] = {{"vertices", std::move(vertices)}, {"triangles", geometry.triangles}};
}

}  // namespace

std::vector<WorldEdit> parse_edits(std::string_view json, const std::string& source) {
  ReadJson list;
  try {
    list = ReadJson::parse(json, nullptr, true, /*ignore_comments=*/true);
  } catch (const Json::exception& fault) {
    const std::string_view text = fault.what();
    throw Error(fmt::format("{}: the edits are not valid JSON: {}", source,
                            valid_utf8(text.substr(text.find(']') + 2))),
                example);
  }
  if (!list.is_array()) throw Error(source + ": the edits are not a list", example);
  const Origin origin = Origin::in(source);
  std::vector<WorldEdit> edits;
  for (const ReadJson& item : list) {
    edits.push_back(read_edit(value_of(item, fmt::format("edits[{}]", edits.size()), origin, 0)));
  }
  return edits;
}

std::vector<WorldEdit> read_edits(const std::filesystem::path& file) {
  return parse_edits(read_text_file(file, "edits file", largest_file::edits), file.string());
}

std::string edits_to_json(std::span<const WorldEdit> edits) {
  Json list = Json::array();
  for (const WorldEdit& edit : edits) {
    Json& item = list.emplace_back();
    item[edit.shape ? "add" : "remove"] = edit.name;
    if (!edit.shape) continue;
    std::visit([&](const auto& shape) { add_shape(shape, item); }, *edit.shape);
    if (!edit.area.empty()) item["area"] = edit.area;
    if (!edit.tags.empty()) item["tags"] = edit.tags;
  }
  return list.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace navkiln
