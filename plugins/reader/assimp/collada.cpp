// Leaves out of a DAE file what a bake does not need, and puts the rest as Assimp can read it.
#include <fmt/core.h>

#include <cmath>
#include <map>
#include <navkiln/kit/portable_math.hpp>
#include <navkiln/kit/text.hpp>
#include <numbers>
#include <pugixml.hpp>
#include <set>
#include <sstream>
#include <utility>

#include "placement.hpp"
#include "shared/text/named_files.hpp"
#include "shared/text/text.hpp"
#include "source.hpp"
#include "words.hpp"

namespace navkiln::models {
namespace {

using Element = pugi::xml_node;

bool is(Element element, std::string_view name) { return element.name() == name; }

// In the order of the file.
std::vector<Element> all(Element root, const std::set<std::string_view>& names) {
  std::vector<Element> found;
  root.find_node([&](Element element) {
    if (names.contains(element.name())) found.push_back(element);
    return false;
  });
  return found;
}

[[noreturn]] void fail(const ReadRequest& request, Element element, const std::string& problem,
                       const std::string& remedy) {
  fail_on_line(request, std::max<std::ptrdiff_t>(element.offset_debug(), 0),
               text::printable(fmt::format("<{}> {}", element.name(), problem)), remedy);
}

// Assimp stops at a comment within a list of numbers, and fails on a blank before one.
void join_texts(Element root) {
  root.find_node([](Element element) {
    if (!element.first_child() || element.first_child() != element.text().data()) return false;
    std::string text;
    for (const Element piece : element) {
      if (piece.type() == pugi::node_element) return false;
      text.append(piece.value()).push_back(' ');
    }
    while (element.first_child() != element.last_child())
      element.remove_child(element.last_child());
    element.text().set(std::string(kit::trimmed(text)).c_str());
    return false;
  });
}

// Assimp would leave these out in silence, or call the file damaged.
void refuse_unread_geometry(const ReadRequest& request, Element root) {
  std::map<std::string, Element> unread;  // by the URL of its geometry
  for (const Element shape : all(root, {"ph", "brep", "convex_mesh"})) {
    if (is(shape, "ph")) {
      fail(request, shape, "is a polygon with holes, which is not read",
           "triangulate the level when you export it");
    }
    unread[fmt::format("#{}", shape.parent().attribute("id").value())] = shape;
  }
  for (const Element instance :
       all(root, {"instance_node", "instance_geometry", "instance_controller"})) {
    if (!is(instance.parent(), "node")) continue;
    const std::string url = instance.attribute("url").value();
    if (!url.starts_with('#')) {
      fail(request, instance,
           fmt::format("names \"{}\", but references to other files are not read", url),
           "export the level as one file, or bake the files together");
    }
    if (is(instance, "instance_geometry") && unread.contains(url)) {
      fail(request, unread[url], "is a kind of geometry that is not read",
           "export the level as triangles");
    }
  }
}

Convention convention_of(const ReadRequest& request, Element asset) {
  const std::string_view up = asset.child_value("up_axis");
  Convention declared{.up = kit::is_keyword(up, "x_up")   ? 'x'
                            : kit::is_keyword(up, "z_up") ? 'z'
                                                          : 'y'};
  if (const auto meter = asset.child("unit").attribute("meter")) {
    declared.metres = kit::parse_local_number(kit::trimmed(meter.value())).value_or(0);
    if (!std::isfinite(declared.metres) || declared.metres <= 0) {
      fail(request, asset.child("unit"), fmt::format("has the length \"{}\"", meter.value()),
           "write the metres in a unit, such as meter=\"0.01\"");
    }
  }
  return declared;
}

// Assimp would read such a part in the unit and the axes of the whole.
void refuse_other_conventions(const ReadRequest& request, Element root, const Convention& whole) {
  for (const Element part : all(root, {"visual_scene", "node", "geometry"})) {
    const Element asset = part.child("asset");
    const Convention own = convention_of(request, asset);
    if ((asset.child("up_axis") && own.up != whole.up) ||
        (own.metres > 0 && own.metres != (whole.metres > 0 ? whole.metres : 1))) {
      fail(request, part, "has another unit or up axis than the file, which is not read",
           "export the level with one unit and one up axis");
    }
  }
}

std::vector<std::string> image_files(const ReadRequest& request, Element root) {
  std::vector<std::string> files;
  for (const Element image : all(root, {"image"})) {
    const Element from = image.child("init_from");
    const std::string_view uri = (from.child("ref") ? from.child("ref") : from).child_value();
    if (uri.empty() || uri.starts_with("data:")) continue;
    files.push_back(text::file_at_uri(request.path, uri).string());
  }
  return files;
}

// Of an effect, only its sidedness stays.
void leave_out_looks(Element root) {
  std::vector<Element> unused =
      all(root, {"library_images", "library_lights", "library_cameras", "library_animations",
                 "library_animation_clips", "instance_light", "instance_camera"});
  for (; !unused.empty(); unused.pop_back()) unused.back().parent().remove_child(unused.back());
  for (const Element library : root.children("library_effects")) {
    for (Element effect : library.children("effect")) {
      const bool two_sided = std::ranges::any_of(
          all(effect, {"double_sided"}), [](Element flag) { return flag.text().as_bool(); });
      effect.remove_children();
      if (two_sided) effect.append_child("profile_COMMON").append_child("double_sided").text() = 1;
    }
  }
}

Vec3 unit(Vec3 vector) { return vector == Vec3{} ? vector : vector * (1 / length(vector)); }

// As in RenderMan: points shift along `shift`, so far that `axis` turns by the angle.
Placement skew(double radians, Vec3 axis, Vec3 shift) {
  const double along = dot(axis, shift);
  const Vec3 across = axis - shift * along;
  const double lean = kit::atan2(along, length(across));
  const double amount = kit::tan(lean + radians) - kit::tan(lean);
  return linear([&](Vec3 v) { return v + shift * (amount * dot(v, unit(across))); });
}

// A node looks along its negative Z.
Placement look_at(Vec3 eye, Vec3 target, Vec3 up) {
  const Vec3 back = unit(eye - target);
  const Vec3 right = unit(cross(up, back));
  return {right, cross(back, right), back, eye};
}

// Nothing for an element that is no transform.
std::optional<Placement> transform_in(const ReadRequest& request, Element element) {
  static const std::map<std::string_view, std::size_t> sizes{
      {"translate", 3}, {"scale", 3}, {"rotate", 4}, {"skew", 7}, {"lookat", 9}, {"matrix", 16}};
  const auto size = sizes.find(element.name());
  if (size == sizes.end()) return std::nullopt;
  std::vector<double> n(size->second);
  std::string_view text = element.child_value();
  for (double& number : n) {
    number = kit::parse_local_number(take_word(text)).value_or(NAN);
    if (std::isfinite(number)) continue;
    fail(request, element, fmt::format("lacks one of its {} numbers", n.size()),
         "the file is damaged: export it again");
  }
  const auto vector = [&](std::size_t first, std::size_t step = 1) {
    return Vec3{n[first], n[first + step], n[first + 2 * step]};
  };
  constexpr double degree = std::numbers::pi / 180;
  if (is(element, "translate")) return translation(vector(0));
  if (is(element, "scale")) return scaling(vector(0));
  if (is(element, "skew")) return skew(n[0] * degree, vector(1), unit(vector(4)));
  if (is(element, "lookat")) return look_at(vector(0), vector(3), vector(6));
  if (is(element, "matrix"))
    return Placement{vector(0, 4), vector(1, 4), vector(2, 4), vector(3, 4)};
  const double half = n[3] * degree / 2;
  return quaternion_rotation(unit(vector(0)) * kit::sin(half), kit::cos(half));
}

// Assimp has no skew, takes a rotation's axis to be of unit length, and multiplies in floats, where
// large offsets that cancel would leave no trace of their rounding. So it gets one matrix.
void join_transforms(const ReadRequest& request, Element node) {
  Placement whole;
  for (Element next = node.first_child(); next;) {
    const Element child = std::exchange(next, next.next_sibling());
    if (const std::optional<Placement> step = transform_in(request, child)) {
      whole = whole * *step;
      node.remove_child(child);
    }
  }
  std::string rows;
  for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
    for (const Vec3& column : {whole.x, whole.y, whole.z, whole.origin}) {
      rows += fmt::format("{:.15f} ", column.*axis);
    }
  }
  node.prepend_child("matrix").text() = (rows + "0 0 0 1").c_str();
}

}  // namespace

Source check_dae(const ReadRequest& request) {
  pugi::xml_document document;
  const auto parsed = document.load_buffer(request.content.data(), request.content.size());
  if (parsed.status == pugi::status_out_of_memory) throw std::bad_alloc();
  if (!parsed) {
    fail_on_line(request, parsed.offset,
                 "the XML breaks off here: " + kit::lower_case(parsed.description()));
  }
  const Element root = document.document_element();
  if (!is(root, "COLLADA")) fail(request, root, "is not <COLLADA>", "export the level as DAE");
  join_texts(root);
  refuse_unread_geometry(request, root);
  Source source{.path = request.path,
                .format = "dae",
                .convention = convention_of(request, root.child("asset")),
                .files = image_files(request, root)};
  refuse_other_conventions(request, root, source.convention);
  leave_out_looks(root);
  std::vector<Element> nodes = all(root, {"node"});
  for (; !nodes.empty(); nodes.pop_back()) join_transforms(request, nodes.back());
  std::ostringstream text;
  document.save(text, "", pugi::format_raw);
  source.content = std::move(text).str();
  return source;
}

}  // namespace navkiln::models
