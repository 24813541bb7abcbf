// The nodes of a glTF 2.0 file, with their skins and instances.
#include <fmt/core.h>

#include <set>

#include "formats.hpp"
#include "gltf_mesh.hpp"
#include "worker_call.hpp"

namespace navkiln::models {
namespace {

Placement trs(Vec3 offset, Vec3 turn, double turn_scalar, Vec3 scale) {
  return translation(offset) * quaternion_rotation(turn, turn_scalar) * scaling(scale);
}

Vec3 vector_in(const Json& list, std::size_t first = 0) {
  return {list.at(first).get<double>(), list.at(first + 1).get<double>(),
          list.at(first + 2).get<double>()};
}

Placement placement_of(const Json& node) {
  if (const Json& matrix = member(node, "matrix"); !matrix.is_null()) {
    return {vector_in(matrix), vector_in(matrix, 4), vector_in(matrix, 8), vector_in(matrix, 12)};
  }
  const auto vector = [&](const char* key, Vec3 unset) {
    return node.contains(key) ? vector_in(node.at(key)) : unset;
  };
  return trs(vector("translation", {}), vector("rotation", {}),
             node.contains("rotation") ? node.at("rotation").at(3).get<double>() : 1,
             vector("scale", {1, 1, 1}));
}

// One without a name is known by its place in the file, such as "nodes[2]".
std::string name_of(const Json& object, const char* list, std::size_t index) {
  const std::string name = object.value("name", "");
  return name.empty() ? fmt::format("{}[{}]", list, index) : name;
}

class GltfScene {
 public:
  explicit GltfScene(GltfFile& file)
      : file_(file), root_(file.list("nodes").size()), nodes_(root_ + 1), parents_(root_, root_) {}

  Scene read(const Context* context) && {
    for (std::size_t i = 0; i < root_; ++i) {
      nodes_[i] = file_.within("nodes", i, [&] { return read_node(i); });
    }
    nodes_[root_].children = scene_roots();
    for (const std::size_t node : nodes_[root_].children) add_instances(node, 1, context);
    return flatten(nodes_, root_, file_.budget(), context);
  }

 private:
  [[nodiscard]] std::size_t node_index(const Json& index) const {
    (void)file_.item("nodes", index);
    return whole(index);
  }

  Node read_node(std::size_t index) {
    const Json& described = file_.list("nodes").at(index);
    Node node{name_of(described, "nodes", index), placement_of(described)};
    for (const Json& child : member(described, "children")) {
      if (std::exchange(parents_[node_index(child)], index) != root_) {
        file_.fail(fmt::format("its child nodes[{}] has a parent already", whole(child)));
      }
      node.children.push_back(whole(child));
    }
    return node;
  }

  // Those of the default scene. In a file without scenes, all nodes without a parent.
  [[nodiscard]] std::vector<std::size_t> scene_roots() const {
    std::vector<std::size_t> roots;
    if (file_.list("scenes").empty()) {
      for (std::size_t i = 0; i < root_; ++i) {
        if (parents_[i] == root_) roots.push_back(i);
      }
      return roots;
    }
    const Json chosen = file_.list("scene").is_null() ? Json(0) : file_.list("scene");
    for (const Json& node : member(file_.item("scenes", chosen), "nodes")) {
      roots.push_back(node_index(node));
    }
    return roots;
  }

  void add_instances(std::size_t index, std::size_t depth, const Context* context) {
    file_.budget().require_depth(depth);
    if (context != nullptr) context->stop_if_cancelled();
    if (!visited_.insert(index).second) return;
    const Json& described = file_.list("nodes").at(index);
    if (described.contains("mesh")) {
      nodes_[index].instances.push_back(
          file_.within("nodes", index, [&] { return instance_at(index, described); }));
    }
    for (const std::size_t child : nodes_[index].children) add_instances(child, depth + 1, context);
  }

  Instance instance_at(std::size_t index, const Json& node) {
    const Json& mesh = file_.item("meshes", node.at("mesh"));
    const std::size_t mesh_index = whole(node.at("mesh"));
    const bool is_skinned = node.contains("skin");
    std::shared_ptr<const Mesh> own;
    auto& faces = is_skinned || node.contains("weights") ? own : shared_meshes_[mesh_index];
    if (!faces) {
      Pose pose;
      for (const Json& weight : member(node.contains("weights") ? node : mesh, "weights")) {
        pose.weights.push_back(weight.get<double>());
      }
      if (is_skinned) {
        pose.joints = &joints_of(node.at("skin"));
        pose.unskinned = in_file_frame(index);
      }
      faces = file_.within("meshes", mesh_index, [&] {
        return std::make_shared<const Mesh>(
            Mesh{name_of(mesh, "meshes", mesh_index), posed_faces(file_, mesh, pose)});
      });
    }
    const auto material = [this, &mesh](std::size_t slot) {
      return material_of(mesh.at("primitives").at(slot));
    };
    return {faces, material, copies_at(node, faces->faces.triangles.size()), is_skinned};
  }

  [[nodiscard]] Material material_of(const Json& primitive) const {
    if (!primitive.contains("material")) return {};
    const Json& material = file_.item("materials", primitive.at("material"));
    return {material.value("name", ""), member(material, "doubleSided") == true};
  }

  [[nodiscard]] Placement in_file_frame(std::size_t node) const {
    Placement placement;
    for (std::size_t depth = 1; node != root_; node = parents_[node], ++depth) {
      file_.budget().require_depth(depth);
      placement = nodes_[node].placement * placement;
    }
    return placement;
  }

  const std::vector<Placement>& joints_of(const Json& index) {
    const Json& skin = file_.item("skins", index);
    std::vector<Placement>& joints = skins_[whole(index)];
    if (joints.empty()) joints = file_.within("skins", whole(index), [&] { return bind(skin); });
    return joints;
  }

  std::vector<Placement> bind(const Json& skin) {
    std::vector<Placement> joints;
    for (const Json& joint : skin.at("joints")) joints.push_back(in_file_frame(node_index(joint)));
    if (!skin.contains("inverseBindMatrices")) return joints;
    const Accessor& inverse = file_.accessor(skin.at("inverseBindMatrices"));
    if (inverse.width != 16 || inverse.count < joints.size()) {
      file_.fail("it lacks an inverse bind matrix for each joint");
    }
    for (std::size_t i = 0; i < joints.size(); ++i) {
      joints[i] = joints[i] * Placement{inverse.point(i), inverse.point(i, 4), inverse.point(i, 8),
                                        inverse.point(i, 12)};
    }
    return joints;
  }

  std::vector<Placement> copies_at(const Json& node, std::size_t triangles) {
    const Json& attributes = member(extension(node, "EXT_mesh_gpu_instancing"), "attributes");
    if (attributes.empty() || triangles == 0) return {Placement{}};
    const std::size_t count = file_.accessor(attributes.front()).count;
    const auto column = [&](const char* name, std::size_t width) -> const Accessor* {
      if (!attributes.contains(name)) return nullptr;
      const Accessor& accessor = file_.accessor(attributes.at(name));
      if (accessor.width != width || accessor.count != count) {
        file_.fail(fmt::format("its {} does not suit its {} instances", name, count));
      }
      return &accessor;
    };
    const Accessor* offsets = column("TRANSLATION", 3);
    const Accessor* turns = column("ROTATION", 4);
    const Accessor* scales = column("SCALE", 3);
    file_.budget().require_triangles(static_cast<double>(count) * static_cast<double>(triangles));
    file_.budget().add_bytes(static_cast<double>(count * sizeof(Placement)));
    std::vector<Placement> copies(count);
    for (std::size_t i = 0; i < count; ++i) {
      copies[i] =
          trs(offsets != nullptr ? offsets->point(i) : Vec3{},
              turns != nullptr ? turns->point(i) : Vec3{}, turns != nullptr ? turns->at(i, 3) : 1,
              scales != nullptr ? scales->point(i) : Vec3{1, 1, 1});
    }
    return copies;
  }

  GltfFile& file_;
  std::size_t root_;  // comes after the file's nodes
  std::vector<Node> nodes_;
  std::vector<std::size_t> parents_;
  std::set<std::size_t> visited_;
  std::map<std::size_t, std::shared_ptr<const Mesh>> shared_meshes_;  // those that no node deforms
  std::map<std::size_t, std::vector<Placement>> skins_;
};

bool uses_draco(const GltfFile& file) {
  return std::ranges::any_of(file.list("meshes"), [](const Json& mesh) {
    return std::ranges::any_of(member(mesh, "primitives"), [](const Json& primitive) {
      return !extension(primitive, draco_extension).is_null();
    });
  });
}

Scene scene_of(GltfFile& file, const Context* context) {
  Scene scene = file.blaming_json([&] { return GltfScene(file).read(context); });
  scene.convention.up = 'y';
  scene.files = file.named_files();
  return scene;
}

}  // namespace

Scene read_gltf(const ReadRequest& request, const std::string& format, Context& context) {
  GltfFile file(request, format == ".glb");
  if (!uses_draco(file)) return scene_of(file, &context);
  return read_in_worker({format, request, "Draco", file.size_with_buffers()}, context);
}

Scene read_draco_gltf(const ReadRequest& request, const std::string& format) {
  GltfFile file(request, format == ".glb");
  return scene_of(file, nullptr);
}

}  // namespace navkiln::models
