#include "nodes.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "shared/text/text.hpp"

namespace navkiln::models {
namespace {

void add_name(std::vector<std::string>& names, const std::string& name) {
  if (!name.empty() && std::ranges::count(names, name) == 0) names.push_back(name);
}

class Flattener {
 public:
  Flattener(const std::vector<Node>& nodes, Budget& budget, const Context* context)
      : nodes_(nodes), budget_(budget), context_(context), triangles_(nodes.size()) {}

  Scene run(std::size_t root) && {
    const double count = count_triangles(root, 0);
    budget_.require_triangles(count);
    scene_.triangles.reserve(static_cast<std::size_t>(count));
    add_node(root, {}, 0);
    return std::move(scene_);
  }

 private:
  // A node that is its own ancestor meets the limit on depth.
  double count_triangles(std::size_t index, std::size_t depth) {
    budget_.require_depth(depth);
    if (triangles_[index]) return *triangles_[index];
    double count = 0;
    for (const Instance& instance : nodes_[index].instances) {
      count += static_cast<double>(instance.mesh->faces.triangles.size() * instance.copies.size());
    }
    for (const std::size_t child : nodes_[index].children) {
      count += count_triangles(child, depth + 1);
    }
    triangles_[index] = count;
    return count;
  }

  void add_node(std::size_t index, const Placement& parent, std::size_t depth) {
    if (triangles_[index] == 0.0) return;
    budget_.require_depth(depth);
    if (context_ != nullptr) context_->stop_if_cancelled();
    const Node& node = nodes_[index];
    budget_.add_bytes(static_cast<double>(sizeof(std::string) + node.name.size()));
    const Placement placement = parent * node.placement;
    const std::size_t inherited = names_.size();
    add_name(names_, node.name);
    for (const Instance& instance : node.instances) {
      parts_.clear();
      for (const Placement& copy : instance.copies) {
        add_copy(instance, instance.is_posed ? copy : placement * copy);
      }
    }
    for (const std::size_t child : node.children) add_node(child, placement, depth + 1);
    names_.resize(inherited);
  }

  void add_copy(const Instance& instance, const Placement& placement) {
    const Scene& faces = instance.mesh->faces;
    const VertexId first = scene_.vertices.next_id();
    for (const Vec3& vertex : faces.vertices) scene_.vertices.add(placement.point(vertex));
    const bool mirrors = placement.mirrors();
    for (auto [corners, slot] : faces.triangles) {
      for (VertexId& corner : corners) {
        corner = first + corner.value;
        if (is_finite(scene_.vertices[corner])) continue;
        throw Error(fmt::format("{}: the mesh \"{}\" has a vertex that is not finite",
                                budget_.path(), text::printable(instance.mesh->name)),
                    "check its vertices and its nodes' transforms, and export the level again");
      }
      if (mirrors) std::swap(corners[0], corners[2]);
      PartId& part = parts_[slot];
      if (!part.valid()) part = add_part(*instance.mesh, instance.material(slot.value));
      scene_.triangles.push_back({corners, part});
    }
  }

  PartId add_part(const Mesh& mesh, const Material& material) {
    Part part{names_, material.two_sided};
    add_name(part.names, mesh.name);
    add_name(part.names, material.name);
    for (const std::string& name : part.names) {
      budget_.add_bytes(static_cast<double>(sizeof(std::string) + name.size()));
    }
    return scene_.parts.add(part);
  }

  const std::vector<Node>& nodes_;
  Budget& budget_;
  const Context* context_;
  std::vector<std::optional<double>> triangles_;  // in and under each node
  std::vector<std::string> names_;                // of the node at hand and its ancestors
  std::map<PartId, PartId> parts_;                // of the instance at hand, by slot
  Scene scene_;
};

}  // namespace

Scene flatten(const std::vector<Node>& nodes, std::size_t root, Budget& budget,
              const Context* context) {
  return Flattener(nodes, budget, context).run(root);
}

}  // namespace navkiln::models
