// The models of an FBX 7 file. Its objects lie in one list, and its connections make them a tree.
#include <fmt/core.h>

#include <map>

#include "common/face_cutter.hpp"
#include "common/named_files.hpp"
#include "fbx_file.hpp"
#include "formats.hpp"
#include "nodes.hpp"
#include "words.hpp"

namespace navkiln::models {
namespace {

// A text file writes "Model::yard", and a binary one "yard\0\1Model".
std::string name_of(const FbxRecord& object) {
  const std::string_view both = object.text(1);
  const std::size_t binary_mark = both.find('\0');
  if (binary_mark != std::string_view::npos) return std::string(both.substr(0, binary_mark));
  const std::size_t text_mark = both.find("::");
  return std::string(text_mark == std::string_view::npos ? both : both.substr(text_mark + 2));
}

// Euler angles in degrees. `order` names the axes as they apply.
Placement euler_rotation(Vec3 angles, std::string_view order = "xyz") {
  Placement turned;
  for (const char name : order) {
    const Vec3 axis{name == 'x' ? 1.0 : 0, name == 'y' ? 1.0 : 0, name == 'z' ? 1.0 : 0};
    turned = rotation(axis, dot(axis, angles)) * turned;
  }
  return turned;
}

// The entries of a "Properties70", over those that the file's template gives.
class Properties {
 public:
  Properties(const FbxFile& file, const FbxRecord& owner, const Properties* defaults = nullptr)
      : file_(file), defaults_(defaults) {
    for (const FbxRecord& entry : owner["Properties70"].children) entries_[entry.text(0)] = &entry;
  }

  [[nodiscard]] double number(std::string_view name, double unset, std::size_t column = 0) const {
    constexpr std::size_t first_value = 4;  // after the name, two types and flags
    const auto found = entries_.find(name);
    if (found != entries_.end()) return file_.number(*found->second, first_value + column);
    return defaults_ != nullptr ? defaults_->number(name, unset, column) : unset;
  }

  [[nodiscard]] Vec3 vector(std::string_view name, double unset = 0) const {
    return {number(name, unset, 0), number(name, unset, 1), number(name, unset, 2)};
  }

 private:
  const FbxFile& file_;
  const Properties* defaults_;
  std::map<std::string_view, const FbxRecord*> entries_;
};

// T Roff Rp Rpre R Rpost^-1 Rp^-1 Soff Sp S Sp^-1, in the FBX SDK's terms.
Placement placement_of(const Properties& model) {
  constexpr std::array orders{"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
  const double order = model.number("RotationOrder", 0);
  const Placement turn =
      euler_rotation(model.vector("PreRotation")) *
      euler_rotation(model.vector("Lcl Rotation"),
                     orders[is_index(order, orders.size()) ? static_cast<std::size_t>(order) : 0]) *
      euler_rotation(model.vector("PostRotation") * -1, "zyx");
  const auto about = [&](const char* pivot, const Placement& change) {
    return translation(model.vector(pivot)) * change * translation(model.vector(pivot) * -1);
  };
  return translation(model.vector("Lcl Translation") + model.vector("RotationOffset")) *
         about("RotationPivot", turn) * translation(model.vector("ScalingOffset")) *
         about("ScalingPivot", scaling(model.vector("Lcl Scaling", 1)));
}

// It moves a model's own mesh, and not its children.
Placement geometric_placement_of(const Properties& model) {
  return translation(model.vector("GeometricTranslation")) *
         euler_rotation(model.vector("GeometricRotation")) *
         scaling(model.vector("GeometricScaling", 1));
}

const FbxRecord& model_template(const FbxRecord& root) {
  for (const FbxRecord& type : root["Definitions"].children) {
    if (type.text(0) == "Model") return type["PropertyTemplate"];
  }
  return root["PropertyTemplate"];
}

class FbxScene {
 public:
  FbxScene(const ReadRequest& request, Context& context)
      : request_(request),
        context_(context),
        budget_(request.path),
        file_(request),
        model_defaults_(file_, model_template(file_.root())) {}

  Scene read() && {
    for (const FbxRecord& object : file_.root()["Objects"].children) {
      if (!object.values.empty()) objects_[file_.id(object, 0)] = &object;
    }
    for (const FbxRecord& connection : file_.root()["Connections"].children) {
      if (connection.text(0) != "OO") continue;
      const auto child = objects_.find(file_.id(connection, 1));
      if (child != objects_.end()) attached_[file_.id(connection, 2)].push_back(child->second);
    }
    nodes_.push_back({"RootNode"});
    add_children(0, 0, 1);
    Scene scene = flatten(nodes_, 0, budget_, context_);
    scene.convention = convention();
    scene.files = named_files();
    return scene;
  }

 private:
  void add_children(std::size_t node, std::int64_t id, std::size_t depth) {
    for (const FbxRecord* object : attached_[id]) {
      if (object->name != "Model") continue;
      budget_.require_depth(depth);
      const auto [known, is_new] = node_of_.emplace(object, nodes_.size());
      nodes_[node].children.push_back(known->second);
      if (!is_new) continue;
      nodes_.push_back(read_model(*object));
      add_children(known->second, file_.id(*object, 0), depth + 1);
    }
  }

  Node read_model(const FbxRecord& model) {
    context_.stop_if_cancelled();
    const Properties properties(file_, model, &model_defaults_);
    Node node{name_of(model), placement_of(properties)};
    // A slot counts the model's materials, in the order of their connections.
    const auto materials = std::make_shared<std::vector<const FbxRecord*>>();
    const auto material = [materials](std::size_t slot) {
      return slot < materials->size() ? Material{name_of(*(*materials)[slot])} : Material{};
    };
    for (const FbxRecord* object : attached_[file_.id(model, 0)]) {
      if (object->name == "Material") materials->push_back(object);
      if (object->name != "Geometry") continue;
      if (object->text(2) == "Mesh") {
        std::shared_ptr<const Mesh>& mesh = meshes_[object];
        if (!mesh) mesh = std::make_shared<const Mesh>(Mesh{name_of(*object), faces_of(*object)});
        node.instances.push_back({mesh, material, {geometric_placement_of(properties)}});
      } else if (object->text(2).ends_with("Surface") || object->text(2) == "Patch") {
        context_.warn(request_.path + ": NURBS and patches are left out; export them as polygons");
      }
    }
    return node;
  }

  // The last corner of each polygon is written as -1 - index.
  Scene faces_of(const FbxRecord& geometry) {
    const FbxRecord& polygons = geometry["PolygonVertexIndex"];
    const std::vector<double> coordinates = file_.array(geometry["Vertices"], budget_);
    const std::vector<double> indices = file_.array(polygons, budget_);
    if (coordinates.size() % 3 != 0) file_.fail(geometry["Vertices"], "ends within a vertex");
    if (!indices.empty() && indices.back() >= 0) file_.fail(polygons, "ends within a polygon");
    const auto ends = std::ranges::count_if(indices, [](double index) { return index < 0; });
    budget_.add_triangles(static_cast<double>(std::max(std::ssize(indices) - 2 * ends, ends)));
    const FbxRecord& layer = geometry["LayerElementMaterial"];
    const std::vector<double> slots = file_.array(layer["Materials"], budget_);
    const bool all_same = layer["MappingInformationType"].text(0) == "AllSame";

    Scene faces;
    kit::FaceCutter cutter(faces);
    std::vector<VertexId> corners;
    std::size_t polygon = 0;
    const std::size_t vertex_count = coordinates.size() / 3;
    for (const double written : indices) {
      const double index = written < 0 ? -1 - written : written;
      if (!is_index(index, vertex_count)) {
        file_.fail(polygons, fmt::format("names vertex {}, which is out of range: there are {}",
                                         index, vertex_count));
      }
      const double* point = &coordinates[3 * static_cast<std::size_t>(index)];
      corners.push_back(faces.vertices.add({point[0], point[1], point[2]}));
      if (written >= 0) continue;
      const std::size_t entry = all_same ? 0 : polygon++;
      const double slot =
          entry < slots.size() && is_index(slots[entry], INT32_MAX) ? slots[entry] : 0;
      if (corners.size() >= 3) cutter.add(corners, PartId(static_cast<std::size_t>(slot)));
      corners.clear();
    }
    return faces;
  }

  [[nodiscard]] Convention convention() const {
    const Properties settings(file_, file_.root()["GlobalSettings"]);
    Convention declared;
    if (const double axis = settings.number("UpAxis", -1); is_index(axis, 3)) {
      const char* names = settings.number("UpAxisSign", 1) < 0 ? "XYZ" : "xyz";
      declared.up = names[static_cast<std::size_t>(axis)];
    }
    const double centimetres = settings.number("UnitScaleFactor", 0);
    if (std::isfinite(centimetres) && centimetres > 0) declared.metres = centimetres / 100;
    return declared;
  }

  [[nodiscard]] std::vector<std::string> named_files() const {
    std::vector<std::string> files;
    for (const FbxRecord& object : file_.root()["Objects"].children) {
      for (const char* key : {"RelativeFilename", "FileName", "Filename"}) {
        const std::string name(object[key].text(0));
        if (!name.empty()) files.push_back(kit::file_at_path(request_.path, name).string());
      }
    }
    return files;
  }

  const ReadRequest& request_;
  Context& context_;
  Budget budget_;
  FbxFile file_;
  Properties model_defaults_;
  std::map<std::int64_t, const FbxRecord*> objects_;
  std::map<std::int64_t, std::vector<const FbxRecord*>> attached_;  // by parent; the root is 0
  std::map<const FbxRecord*, std::size_t> node_of_;
  std::map<const FbxRecord*, std::shared_ptr<const Mesh>> meshes_;
  std::vector<Node> nodes_;
};

}  // namespace

Scene read_fbx(const ReadRequest& request, Context& context) {
  return FbxScene(request, context).read();
}

}  // namespace navkiln::models
