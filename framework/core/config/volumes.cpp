#include "volumes.hpp"

#include "shapes.hpp"

namespace navkiln {
namespace {

shape::Box read_box(const Value& box) {
  box.allow_only({"centre", "size", "yaw"});
  const Value* yaw = box.find("yaw");
  return {.centre = box.require("centre").point(),
          .size = box.require("size").point(positive),
          .yaw = yaw != nullptr ? yaw->number() : 0};
}

shape::Cylinder read_cylinder(const Value& cylinder) {
  cylinder.allow_only({"base", "radius", "height"});
  return {.base = cylinder.require("base").point(),
          .radius = cylinder.require("radius").number(positive),
          .height = cylinder.require("height").number(positive)};
}

shape::Prism read_prism(const Value& table) {
  table.allow_only({"outline", "bottom", "top"});
  shape::Prism prism{.bottom = table.require("bottom").number()};
  prism.top = table.require("top").number({.min = prism.bottom, .excludes_min = true});

  const Value& outline = table.require("outline");
  for (const Value& corner : outline.list("[[0, 0], [6, 0], [3, 5]]")) {
    const std::vector<double> ground = corner.numbers(2, "[x, z], or [x, y] where Z is up");
    prism.outline.push_back({ground[0], ground[1]});
  }
  if (!encloses_area(prism)) {
    outline.fail("encloses no area", "give at least three corners, in their order round the shape");
  }
  return prism;
}

}  // namespace

std::vector<Shape> read_solids(const Value& table) {
  std::vector<Shape> shapes;
  if (const Value* box = table.find("box")) shapes.emplace_back(read_box(*box));
  if (const Value* tube = table.find("cylinder")) shapes.emplace_back(read_cylinder(*tube));
  if (const Value* prism = table.find("prism")) shapes.emplace_back(read_prism(*prism));
  return shapes;
}

// An empty list is refused, since a solid with no tags would be an obstacle.
Tags read_tags(const Value& table) {
  const Value* list = table.find("tags");
  if (list == nullptr) return {};
  const Names names = list->texts();
  if (names.empty()) list->fail("is empty", "name a tag, or leave it out");
  if (contains(names, "")) list->fail("has an empty tag", "give each a name");
  return {names.begin(), names.end()};
}

Volume read_volume(const Value& table, Frame frame) {
  table.allow_only({"box", "cylinder", "prism", "area", "tags", "name"});
  const std::vector<Shape> shapes = read_solids(table);
  if (shapes.size() != 1) {
    table.fail(shapes.empty() ? "has no shape" : "has more than one shape",
               "give each [[volumes]] one box, cylinder or prism");
  }

  Volume volume = volume_of(shapes.front(), frame);
  if (const Value* name = table.find("name")) volume.name = name->text();
  if (const Value* area = table.find("area")) {
    volume.area = area->text();
    if (volume.area.empty())
      area->fail("is empty", "name an area type, or leave it out for a hole");
  }
  volume.tags = read_tags(table);
  return volume;
}

}  // namespace navkiln
