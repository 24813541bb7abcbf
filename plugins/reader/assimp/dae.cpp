// The nodes of a COLLADA 1.4 or 1.5 file. Of its looks, only names and sidedness are read.
#include <fmt/core.h>

#include "common/named_files.hpp"
#include "dae_mesh.hpp"
#include "formats.hpp"
#include "words.hpp"

namespace navkiln::models {
namespace {

std::string name_of(Element element) {
  const std::string name = element.attribute("name").value();
  return name.empty() ? element.attribute("id").value() : name;
}

// As in RenderMan: points shift along `shift`, so far that `axis` turns by the angle.
Placement skew(double degrees, Vec3 axis, Vec3 shift) {
  shift = unit(shift);
  const double along = dot(axis, shift);
  const Vec3 across = axis - shift * along;
  const double lean = std::atan2(along, length(across));
  const double amount = std::tan(lean + degrees * std::numbers::pi / 180) - std::tan(lean);
  return linear([&](Vec3 v) { return v + shift * (amount * dot(v, unit(across))); });
}

// A node looks along its negative Z.
Placement look_at(Vec3 eye, Vec3 target, Vec3 up) {
  const Vec3 back = unit(eye - target);
  const Vec3 right = unit(cross(up, back));
  return {right, cross(back, right), back, eye};
}

// The identity for an element that is no transform.
Placement transform_in(const DaeFile& file, Element element) {
  static const std::map<std::string_view, std::size_t> sizes{
      {"translate", 3}, {"scale", 3}, {"rotate", 4}, {"skew", 7}, {"lookat", 9}, {"matrix", 16}};
  const auto size = sizes.find(element.name());
  if (size == sizes.end()) return {};
  const std::vector<double> n = file.numbers(element, size->second);
  const auto vector = [&](std::size_t first, std::size_t step = 1) {
    return Vec3{n[first], n[first + step], n[first + 2 * step]};
  };
  if (is(element, "translate")) return translation(vector(0));
  if (is(element, "scale")) return scaling(vector(0));
  if (is(element, "rotate")) return rotation(vector(0), n[3]);
  if (is(element, "skew")) return skew(n[0], vector(1), vector(4));
  if (is(element, "lookat")) return look_at(vector(0), vector(3), vector(6));
  return {vector(0, 4), vector(1, 4), vector(2, 4), vector(3, 4)};
}

class DaeScene {
 public:
  DaeScene(const ReadRequest& request, Context& context)
      : request_(request), context_(context), budget_(request.path), file_(request) {}

  Scene read() && {
    const Element chosen = file_.root().child("scene").child("instance_visual_scene");
    const Element top = chosen ? file_.target(chosen, "url", "visual_scene")
                               : file_.root().child("library_visual_scenes").child("visual_scene");
    const std::size_t root = add_node(top, 0);
    Scene scene = flatten(nodes_, root, budget_, context_);
    scene.convention = convention();
    scene.files = named_files();
    return scene;
  }

 private:
  struct Geometry {
    std::shared_ptr<const Mesh> mesh;
    std::vector<std::string> symbols;  // of its slots
  };

  std::size_t add_node(Element element, std::size_t depth) {
    budget_.require_depth(depth);
    context_.stop_if_cancelled();
    const auto [known, is_new] = node_of_.emplace(element, nodes_.size());
    if (!is_new) return known->second;
    nodes_.emplace_back();
    Node node{name_of(element)};
    for (const Element child : element) {
      if (is(child, "node")) {
        node.children.push_back(add_node(child, depth + 1));
      } else if (is(child, "instance_node")) {
        node.children.push_back(add_node(file_.target(child, "url", "node"), depth + 1));
      } else if (is(child, "instance_geometry")) {
        node.instances.push_back(instance_of(file_.target(child, "url", "geometry"), child));
      } else if (is(child, "instance_controller")) {
        node.instances.push_back(instance_of(base_geometry(child), child));
      } else {
        node.placement = node.placement * transform_in(file_, child);
      }
    }
    nodes_[known->second] = std::move(node);
    return known->second;
  }

  // What a skin or a morph deforms. A skin may lie over a morph.
  [[nodiscard]] Element base_geometry(Element instance) const {
    const Element controller = file_.target(instance, "url", "controller");
    Element deformer = controller.child(controller.child("skin") ? "skin" : "morph");
    const Element inner = file_.find("controller", deformer.attribute("source").value());
    if (inner.child("morph")) deformer = inner.child("morph");
    if (!deformer) file_.fail(controller, "has neither a <skin> nor a <morph>");
    return file_.target(deformer, "source", "geometry");
  }

  Instance instance_of(Element described, Element instance) {
    if (const Element brep = described.child("brep")) {
      file_.fail(brep, "is a boundary representation, which is not read",
                 "export the level as polygons");
    }
    Geometry& geometry = geometries_[described];
    if (!geometry.mesh) {
      const Element mesh = described.child(described.child("mesh") ? "mesh" : "convex_mesh");
      geometry.mesh = std::make_shared<const Mesh>(
          Mesh{name_of(described), meshes_.faces_of(mesh, geometry.symbols)});
    }
    return {geometry.mesh, [this, &geometry, instance](std::size_t slot) {
              return bound_material(instance, geometry.symbols[slot]);
            }};
  }

  // Some tools bind no symbol and write the material's id, or bind one under another name.
  Material bound_material(Element instance, const std::string& symbol) {
    const Element table = instance.child("bind_material").child("technique_common");
    Element binding = table.find_child_by_attribute("instance_material", "symbol", symbol.c_str());
    Element material = binding ? Element() : file_.find("material", symbol);
    if (!binding) binding = table.child("instance_material");
    if (!material) material = file_.find("material", binding.attribute("target").value());
    const auto [known, is_new] = materials_.try_emplace(material);
    if (is_new) known->second = {name_of(material), is_two_sided(material)};
    return known->second;
  }

  [[nodiscard]] bool is_two_sided(Element material) const {
    const char* effect = material.child("instance_effect").attribute("url").value();
    const Element flag = file_.find("effect", effect).find_node([](Element element) {
      return is(element, "double_sided");
    });
    const std::string_view value = trimmed(flag.child_value());
    return value == "1" || is_keyword(value, "true");
  }

  [[nodiscard]] Convention convention() const {
    const Element asset = file_.root().child("asset");
    const std::string_view up = trimmed(asset.child_value("up_axis"));
    Convention declared{.up = is_keyword(up, "x_up") ? 'x' : is_keyword(up, "z_up") ? 'z' : 'y'};
    if (const auto meter = asset.child("unit").attribute("meter")) {
      declared.metres = number_in(trimmed(meter.value())).value_or(0);
      if (!std::isfinite(declared.metres) || declared.metres <= 0) {
        file_.fail(asset.child("unit"), fmt::format("has the length \"{}\"", meter.value()),
                   "write the metres in a unit, such as meter=\"0.01\"");
      }
    }
    return declared;
  }

  [[nodiscard]] std::vector<std::string> named_files() const {
    std::vector<std::string> files;
    file_.root().find_node([&](Element element) {
      if (!is(element, "image")) return false;
      const Element from = element.child("init_from");
      const std::string_view uri =
          trimmed((from.child("ref") ? from.child("ref") : from).child_value());
      if (uri.empty() || uri.starts_with("data:")) return false;
      files.push_back(kit::file_at_uri(request_.path, uri).string());
      return false;
    });
    return files;
  }

  const ReadRequest& request_;
  Context& context_;
  Budget budget_;
  DaeFile file_;
  DaeMeshes meshes_{file_, budget_};
  std::vector<Node> nodes_;
  std::map<Element, std::size_t> node_of_;
  std::map<Element, Geometry> geometries_;
  std::map<Element, Material> materials_;
};

}  // namespace

Scene read_dae(const ReadRequest& request, Context& context) {
  return DaeScene(request, context).read();
}

}  // namespace navkiln::models
