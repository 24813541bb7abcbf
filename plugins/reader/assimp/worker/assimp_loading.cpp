// Has Assimp read a file, and flattens its nodes into a scene.
#include "assimp_loading.hpp"

#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/scene.h>
#include <fmt/core.h>

#include <assimp/DefaultLogger.hpp>
#include <assimp/Importer.hpp>
#include <set>

#include <navkiln/kit/face_cutter.hpp>
#include "reader/assimp/nodes.hpp"
#include "reader/assimp/words.hpp"
#include "shared/text/named_files.hpp"
#include "shared/text/text.hpp"

namespace navkiln::models {
namespace {

[[noreturn]] void refuse(const Source& source, std::string_view reason) {
  if (reason.find("bad_alloc") != std::string_view::npos) throw std::bad_alloc();
  throw Error(
      fmt::format("{}: cannot be read as .{}: {}", source.path, source.format,
                  text::printable(reason.substr(0, 300))),
      "the file is damaged, or uses a part of the format that is not read: export it again");
}

// Serves the source, and nothing from the disk.
class SourceFile final : public Assimp::IOSystem {
 public:
  explicit SourceFile(const Source& source) : source_(source) {}

  static std::string name_of(const Source& source) { return "level." + source.format; }

  bool Exists(const char* name) const override { return name == name_of(source_); }
  [[nodiscard]] char getOsSeparator() const override { return '/'; }
  Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
    if (!Exists(name)) return nullptr;
    const std::string& bytes = source_.content;
    return new Assimp::MemoryIOStream(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
  }
  void Close(Assimp::IOStream* stream) override { delete stream; }

 private:
  const Source& source_;
};

// Assimp leaves out some geometry that it cannot read, and says so only in its log.
class LossLog final : public Assimp::LogStream {
 public:
  explicit LossLog(std::string& first_loss) : first_loss_(first_loss) {}

  void write(const char* message) override {
    const std::string_view line = message;
    const bool fbx_fault = line.starts_with("Error") && line.find("FBX-") != std::string_view::npos;
    const auto says = [&](const char* words) { return line.find(words) != std::string_view::npos; };
    const bool loss =
        fbx_fault || says("Unable to find geometry") || says("reference to instanced node");
    if (!loss || !first_loss_.empty()) return;
    const std::size_t start = line.find(": ") + 2;  // after the severity
    first_loss_ = line.substr(start, line.find('\n') - start);
  }

 private:
  std::string& first_loss_;
};

Instance instance_of(const Source& source, const aiScene& file, const aiMesh& from) {
  const auto fail = [&](const char* fault) {
    refuse(source, fmt::format("the mesh \"{}\" {}", from.mName.C_Str(), fault));
  };
  if (from.mNumFaces > 0 && !from.HasPositions()) fail("has faces but no positions");
  Mesh mesh{from.mName.C_Str()};
  for (const aiVector3D& vertex : std::span(from.mVertices, from.mNumVertices)) {
    mesh.faces.vertices.add({vertex.x, vertex.y, vertex.z});
  }
  kit::FaceCutter cutter(mesh.faces);
  std::vector<VertexId> corners;
  for (const aiFace& face : std::span(from.mFaces, from.mNumFaces)) {
    if (face.mNumIndices < 3) continue;
    corners.clear();
    for (const unsigned index : std::span(face.mIndices, face.mNumIndices)) {
      if (index >= from.mNumVertices) fail("names a vertex that does not exist");
      corners.emplace_back(index);
      if (!is_finite(mesh.faces.vertices[corners.back()])) fail("has a vertex that is not finite");
    }
    cutter.add(corners, PartId(0));
  }
  Material material;
  if (from.mMaterialIndex < file.mNumMaterials) {
    const aiMaterial& described = *file.mMaterials[from.mMaterialIndex];
    int two_sided = 0;
    described.Get(AI_MATKEY_TWOSIDED, two_sided);
    material = {described.GetName().C_Str(), two_sided != 0};
  }
  return {std::make_shared<const Mesh>(std::move(mesh)),
          [material](std::size_t /*slot*/) { return material; }};
}

// Assimp's tree as our nodes, of which the first is the root.
class Tree {
 public:
  Tree(const Source& source, const aiScene& file, const Budget& budget)
      : source_(source), budget_(budget) {
    for (const aiMesh* mesh : std::span(file.mMeshes, file.mNumMeshes)) {
      instances_.push_back(instance_of(source, file, *mesh));
    }
    add(*file.mRootNode, 0);
    // The root is no node of the file: it holds Assimp's change of axes and unit.
    nodes.front().placement = translation(source.origin);
  }

  std::vector<Node> nodes;

 private:
  std::size_t add(const aiNode& from, std::size_t depth) {
    budget_.require_depth(depth);
    const aiMatrix4x4& m = from.mTransformation;
    Node node{from.mName.C_Str(),
              {{m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}, {m.a4, m.b4, m.c4}}};
    if (node.name.find("$AssimpFbx$") != std::string::npos) node.name.clear();  // a pivot
    for (const unsigned mesh : std::span(from.mMeshes, from.mNumMeshes)) {
      if (mesh >= instances_.size()) refuse(source_, "a node names a mesh that does not exist");
      node.instances.push_back(instances_[mesh]);
    }
    const std::size_t index = nodes.size();
    nodes.emplace_back();
    for (const aiNode* child : std::span(from.mChildren, from.mNumChildren)) {
      node.children.push_back(add(*child, depth + 1));
    }
    nodes[index] = std::move(node);
    return index;
  }

  const Source& source_;
  const Budget& budget_;
  std::vector<Instance> instances_;  // one of each mesh
};

// The largest coordinate of a vertex or an offset, at the scale that the placement gives it.
double reach_of(Vec3 local, const Placement& placement) {
  return std::max({length(placement.x * local.x), length(placement.y * local.y),
                   length(placement.z * local.z)});
}

// Assimp keeps vertices and offsets as floats, each rounded in proportion to its size. So their
// sizes add up, in metres, even where they cancel.
void require_fine_floats(const Source& source, const std::vector<Node>& nodes, const Node& node,
                         const Placement& parent, double reach) {
  constexpr double coarse_from = 131'072;  // from here on, a point may be rounded by over 0.01
  reach += reach_of(node.placement.origin, parent);
  const Placement placement = parent * node.placement;
  for (const Instance& instance : node.instances) {
    const Scene& faces = instance.mesh->faces;
    for (const auto& [corners, slot] : faces.triangles) {
      double farthest = 0;
      double size = 0;
      for (const VertexId corner : corners) {
        const Vec3 point = faces.vertices[corner];
        farthest = std::max(farthest, reach + reach_of(point, placement));
        size = std::max(size, reach_of(point - faces.vertices[corners[0]], placement));
      }
      // A sky or a sea reaches that far too, but its faces dwarf their rounding.
      if (farthest < coarse_from || size > farthest / 100) continue;
      throw Error(
          fmt::format("{}: the mesh \"{}\" is placed by coordinates of {:.0f} m, where floats are "
                      "too coarse: .{} is read in floats, which would round it by over 0.01 m",
                      source.path, text::printable(instance.mesh->name), farthest, source.format),
          "move the level and its pivots to within 131 km of the origin, or export it as OBJ, PLY "
          "or glTF, which are read in doubles");
    }
  }
  for (const std::size_t child : node.children) {
    require_fine_floats(source, nodes, nodes[child], placement, reach);
  }
}

// Assimp gives defaults for what the file does not say. Binary files have the names as text too.
Convention fbx_convention(const Source& source, const aiScene& file) {
  const auto get = [&](const char* name, auto& value) {
    return file.mMetaData != nullptr && source.content.find(name) != std::string::npos &&
           file.mMetaData->Get(name, value);
  };
  Convention convention;
  std::int32_t sign = 1;
  get("UpAxisSign", sign);
  if (std::int32_t axis = -1; get("UpAxis", axis) && axis >= 0 && axis < 3) {
    convention.up = (sign < 0 ? "XYZ" : "xyz")[axis];
  }
  double centimetres = 0;
  if (float narrow = 0; get("UnitScaleFactor", narrow)) {
    // By its shortest digits, so that an inch is 2.54 again.
    centimetres = kit::parse_local_number(fmt::format("{}", narrow)).value_or(0);
  }
  get("UnitScaleFactor", centimetres);
  if (std::isfinite(centimetres) && centimetres > 0) convention.metres = centimetres / 100;
  return convention;
}

// A texture is under "$tex.file", or under "$raw.NAME|file" in a slot that Assimp does not know.
std::vector<std::string> texture_files(const Source& source, const aiScene& file) {
  std::set<std::string> files;
  for (const aiMaterial* material : std::span(file.mMaterials, file.mNumMaterials)) {
    for (const auto* property : std::span(material->mProperties, material->mNumProperties)) {
      const std::string_view key = property->mKey.C_Str();
      if (key != "$tex.file" && !key.ends_with("|file")) continue;
      aiString name;
      material->Get(property->mKey.C_Str(), property->mSemantic, property->mIndex, name);
      if (name.length > 0) files.insert(text::file_at_path(source.path, name.C_Str()).string());
    }
  }
  return {files.begin(), files.end()};
}

}  // namespace

Scene load(const Source& source) {
  std::string loss;
  Assimp::DefaultLogger::create("", Assimp::Logger::NORMAL, 0)
      ->attachStream(new LossLog(loss), Assimp::Logger::Warn | Assimp::Logger::Err);
  Assimp::Importer importer;
  importer.SetIOHandler(new SourceFile(source));
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_TEXTURES, false);
  const aiScene* file = importer.ReadFile(SourceFile::name_of(source), 0);
  Assimp::DefaultLogger::kill();
  if (file == nullptr || file->mRootNode == nullptr) refuse(source, importer.GetErrorString());
  if (!loss.empty()) refuse(source, loss);

  Budget budget(source.path);
  const std::vector<Node> nodes = Tree(source, *file, budget).nodes;
  Scene scene = flatten(nodes, 0, budget, nullptr);
  const bool is_fbx = source.format == "fbx";
  scene.convention = is_fbx ? fbx_convention(source, *file) : source.convention;
  scene.files = is_fbx ? texture_files(source, *file) : source.files;
  if (source.format != "stl") {
    const double metres = scene.convention.metres > 0 ? scene.convention.metres : 1;
    require_fine_floats(source, nodes, nodes.front(), scaling({metres, metres, metres}), 0);
  }
  return scene;
}

}  // namespace navkiln::models
