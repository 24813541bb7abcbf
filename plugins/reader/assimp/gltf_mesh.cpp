#include "gltf_mesh.hpp"

#include <fmt/core.h>

#include "draco.hpp"

namespace navkiln::models {
namespace {

// glTF's modes. Those below are points and lines.
constexpr std::size_t triangle_list = 4;
constexpr std::size_t triangle_strip = 5;
constexpr std::size_t triangle_fan = 6;

class Primitive {
 public:
  Primitive(GltfFile& file, const Json& described, const Pose& pose)
      : file_(file), described_(described), pose_(pose) {
    if (const Json& packed = extension(described, draco_extension); !packed.is_null()) {
      draco_ = decode_draco(file.view(packed.at("bufferView")), file.budget());
      if (!draco_) file.fail("its Draco compression cannot be undone");
      indices_ = &draco_->indices;
    } else if (described.contains("indices")) {
      indices_ = &file.accessor(described.at("indices"));
    }
    positions_ = attribute("POSITION", 3);
    find_targets();
    if (pose.joints != nullptr) find_influences();
  }

  void add_to(Scene& faces, std::size_t mode, PartId slot) const {
    const std::size_t corners = indices_ != nullptr ? indices_->count : positions_->count;
    const std::size_t count =
        mode == triangle_list ? corners / 3 : std::max<std::size_t>(corners, 2) - 2;
    file_.budget().add_triangles(static_cast<double>(count));
    if (count == 0) return;

    // Many primitives may each use a few vertices of one long list.
    const bool takes_all = positions_->count <= corners;
    const VertexId first = faces.vertices.next_id();
    for (std::size_t i = 0; takes_all && i < positions_->count; ++i) faces.vertices.add(posed(i));
    for (std::size_t i = 0; i < count; ++i) {
      const std::array<std::size_t, 3> vertices = triangle(mode, i);
      SceneTriangle& added = faces.triangles.emplace_back(SceneTriangle{.part = slot});
      for (std::size_t k = 0; k < 3; ++k) {
        added.vertices[k] = takes_all ? VertexId(first.value + vertices[k])
                                      : faces.vertices.add(posed(vertices[k]));
      }
    }
  }

 private:
  struct Target {
    const Accessor* offsets;
    double weight;
  };
  struct Influences {
    const Accessor* joints;
    const Accessor* weights;
  };

  const Accessor* checked(const Accessor& accessor, std::string_view name,
                          std::size_t width) const {
    if (accessor.width != width) {
      file_.fail(fmt::format("its {} has {} components, not {}", name, accessor.width, width));
    }
    if (positions_ != nullptr && accessor.count < positions_->count) {
      file_.fail(
          fmt::format("its {} covers {} of {} vertices", name, accessor.count, positions_->count));
    }
    return &accessor;
  }

  const Accessor* attribute(const std::string& name, std::size_t width) {
    const Json& index = described_.at("attributes").at(name);
    const Json& id =
        member(member(extension(described_, draco_extension), "attributes"), name.c_str());
    if (id.is_null()) return checked(file_.accessor(index), name, width);
    const auto found = draco_->attributes.find(whole(id));
    if (found == draco_->attributes.end()) file_.fail("its Draco data lacks " + name);
    found->second.normalized = file_.item("accessors", index).value("normalized", false);
    return checked(found->second, name, width);
  }

  void find_targets() {
    const Json& targets = member(described_, "targets");
    for (std::size_t i = 0; i < std::min(targets.size(), pose_.weights.size()); ++i) {
      const Json& offsets = member(targets.at(i), "POSITION");
      if (pose_.weights[i] == 0 || offsets.is_null()) continue;
      targets_.push_back({checked(file_.accessor(offsets), "morph target", 3), pose_.weights[i]});
    }
  }

  void find_influences() {
    for (int set = 0; described_.at("attributes").contains(fmt::format("JOINTS_{}", set)); ++set) {
      influences_.push_back({attribute(fmt::format("JOINTS_{}", set), 4),
                             attribute(fmt::format("WEIGHTS_{}", set), 4)});
    }
  }

  [[nodiscard]] std::array<std::size_t, 3> triangle(std::size_t mode, std::size_t i) const {
    std::array<std::size_t, 3> corners{3 * i, 3 * i + 1, 3 * i + 2};
    if (mode == triangle_strip) corners = strip_triangle(i);
    if (mode == triangle_fan) corners = {0, i + 1, i + 2};
    for (std::size_t& corner : corners) {
      if (indices_ == nullptr) break;
      const double index = indices_->at(corner);
      if (!is_index(index, positions_->count)) {
        file_.fail(fmt::format("a triangle has the out-of-range vertex {}; there are {}", index,
                               positions_->count));
      }
      corner = static_cast<std::size_t>(index);
    }
    // As under a mirroring node, a floor still faces up.
    if (pose_.joints != nullptr && skin_at(corners[0]).mirrors()) std::swap(corners[0], corners[2]);
    return corners;
  }

  // Quantized weights do not quite add up to 1, which would shift a level that lies far out.
  [[nodiscard]] Placement skin_at(std::size_t vertex) const {
    Placement sum = scaling({});
    double total = 0;
    for (const auto& [joints, weights] : influences_) {
      for (std::size_t k = 0; k < 4; ++k) {
        const double weight = weights->at(vertex, k);
        if (weight == 0) continue;
        const double index = joints->at(vertex, k);
        if (!is_index(index, pose_.joints->size())) {
          file_.fail(fmt::format("a vertex names joint {}, but the skin has {}", index,
                                 pose_.joints->size()));
        }
        const Placement& joint = (*pose_.joints)[static_cast<std::size_t>(index)];
        sum = {sum.x + joint.x * weight, sum.y + joint.y * weight, sum.z + joint.z * weight,
               sum.origin + joint.origin * weight};
        total += weight;
      }
    }
    return total == 0 ? pose_.unskinned : scaling(Vec3{1, 1, 1} * (1 / total)) * sum;
  }

  [[nodiscard]] Vec3 posed(std::size_t vertex) const {
    Vec3 point = positions_->point(vertex);
    for (const auto& [offsets, weight] : targets_) point = point + offsets->point(vertex) * weight;
    return pose_.joints != nullptr ? skin_at(vertex).point(point) : point;
  }

  GltfFile& file_;
  const Json& described_;
  const Pose& pose_;
  std::optional<DracoMesh> draco_;
  const Accessor* indices_ = nullptr;  // without them, the vertices are used in order
  const Accessor* positions_ = nullptr;
  std::vector<Target> targets_;
  std::vector<Influences> influences_;
};

}  // namespace

Scene posed_faces(GltfFile& file, const Json& mesh, const Pose& pose) {
  Scene faces;
  const Json& primitives = mesh.at("primitives");
  for (std::size_t i = 0; i < primitives.size(); ++i) {
    const Json& primitive = primitives.at(i);
    const std::size_t mode = whole(primitive.value("mode", Json(triangle_list)));
    if (mode > triangle_fan) file.fail("a primitive's mode is unknown");
    if (mode < triangle_list || !primitive.at("attributes").contains("POSITION")) continue;
    Primitive(file, primitive, pose).add_to(faces, mode, PartId(i));
  }
  return faces;
}

}  // namespace navkiln::models
