// Has Assimp read a file, and flattens its nodes into a scene.
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/scene.h>
#include <fmt/core.h>

#include <assimp/DefaultLogger.hpp>
#include <assimp/Importer.hpp>

#include "common/face_cutter.hpp"
#include "common/input_limits.hpp"
#include "common/text.hpp"
#include "source.hpp"

namespace navkiln::assimp {
namespace {

[[noreturn]] void refuse(const Source& source, std::string_view reason) {
  if (reason.find("bad_alloc") != std::string_view::npos) throw std::bad_alloc();
  throw Error(
      fmt::format("{}: cannot be read as .{}: {}", source.path, source.format,
                  kit::printable(reason.substr(0, 300))),
      "the file is damaged, or uses a part of the format that is not read: export it again");
}

// Serves the source and its buffers, and nothing from the disk.
class SourceFiles final : public Assimp::IOSystem {
 public:
  explicit SourceFiles(const Source& source) : files_{{name_of(source), source.content}} {
    files_.insert(source.buffers.begin(), source.buffers.end());
  }

  static std::string name_of(const Source& source) { return "level." + source.format; }

  bool Exists(const char* name) const override { return files_.contains(name); }
  [[nodiscard]] char getOsSeparator() const override { return '/'; }
  Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
    if (!Exists(name)) return nullptr;
    const std::string_view bytes = files_.at(name);
    return new Assimp::MemoryIOStream(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
  }
  void Close(Assimp::IOStream* stream) override { delete stream; }

 private:
  std::map<std::string, std::string_view> files_;
};

// Assimp leaves out some geometry that it cannot read, and says so only in its log.
class LossLog final : public Assimp::LogStream {
 public:
  explicit LossLog(std::string& first_loss) : first_loss_(first_loss) {}

  void write(const char* message) override {
    const std::string_view line = message;
    const bool fbx_fault = line.starts_with("Error") && line.find("FBX-") != std::string_view::npos;
    const auto says = [&](const char* words) { return line.find(words) != std::string_view::npos; };
    const bool loss = fbx_fault || says("faces were dropped") || says("will be dropped") ||
                      says("Unable to find geometry") || says("reference to instanced node") ||
                      says("mesh with no faces");
    if (!loss || !first_loss_.empty()) return;
    const std::size_t start = line.find(": ") + 2;  // after the severity
    first_loss_ = line.substr(start, line.find('\n') - start);
  }

 private:
  std::string& first_loss_;
};

// Where a node's axes and origin lie in the file's frame.
struct Placement {
  Vec3 x{1, 0, 0};
  Vec3 y{0, 1, 0};
  Vec3 z{0, 0, 1};
  Vec3 origin;

  [[nodiscard]] Vec3 direction(Vec3 local) const { return x * local.x + y * local.y + z * local.z; }
  [[nodiscard]] Vec3 point(Vec3 local) const { return origin + direction(local); }
  [[nodiscard]] bool mirrors() const { return dot(cross(x, y), z) < 0; }
  [[nodiscard]] Placement then(const aiMatrix4x4& m) const {
    return {direction({m.a1, m.b1, m.c1}), direction({m.a2, m.b2, m.c2}),
            direction({m.a3, m.b3, m.c3}), point({m.a4, m.b4, m.c4})};
  }
};

void add_name(std::vector<std::string>& names, const std::string& name) {
  const bool made_up = name.empty() || name.find("$AssimpFbx$") != std::string::npos;
  if (!made_up && std::find(names.begin(), names.end(), name) == names.end()) names.push_back(name);
}

// Instances make a large level of a small file. The root that Assimp adds has depth 0.
std::size_t count_triangles(const Source& source, const std::vector<std::size_t>& in_mesh,
                            const aiNode& node, std::size_t depth) {
  require_shallow_node(depth, source.path);
  std::size_t count = 0;
  for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) {
    if (mesh < in_mesh.size()) count += in_mesh[mesh];
  }
  for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
    count += count_triangles(source, in_mesh, *child, depth + 1);
  }
  return count;
}

void require_few_triangles(const Source& source, const aiScene& file) {
  std::vector<std::size_t> in_mesh;
  for (const aiMesh* mesh : std::span(file.mMeshes, file.mNumMeshes)) {
    std::size_t& count = in_mesh.emplace_back();
    for (const aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces)) {
      count += std::max(face.mNumIndices, 2U) - 2;
    }
  }
  const std::size_t count = count_triangles(source, in_mesh, *file.mRootNode, 0);
  if (count <= kit::most_triangles) return;
  throw Error(fmt::format("{}: its instances have {} triangles; the limit is {}", source.path,
                          count, kit::most_triangles),
              "export its collision shapes instead of what is drawn, or bake it in parts");
}

class Flattener {
 public:
  Flattener(const Source& source, const aiScene& file) : source_(source), file_(file) {}

  // The root of FBX and DAE is no node of the file: it holds Assimp's change of axes and unit.
  Scene run() && {
    const aiNode& root = *file_.mRootNode;
    const bool converts = source_.format == "fbx" || source_.format == "dae";
    add_node(root, converts ? Placement{} : Placement{}.then(root.mTransformation), {});
    return std::move(scene_);
  }

 private:
  void add_node(const aiNode& node, const Placement& placement, std::vector<std::string> names) {
    add_name(names, node.mName.C_Str());
    for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) {
      if (mesh >= file_.mNumMeshes) refuse(source_, "a node names a mesh that does not exist");
      add_mesh(*file_.mMeshes[mesh], placement, scene_.parts.add(part_of(mesh, names)));
    }
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
      add_node(*child, placement.then(child->mTransformation), names);
    }
  }

  [[nodiscard]] Part part_of(unsigned index, const std::vector<std::string>& node_names) const {
    const aiMesh& mesh = *file_.mMeshes[index];
    Part part{node_names};
    const std::string name = mesh.mName.C_Str();
    const std::string stem = name.substr(0, name.rfind('-'));
    const bool numbered = !source_.mesh_names.contains(name) && source_.mesh_names.contains(stem);
    add_name(part.names, numbered ? stem : name);
    if (mesh.mMaterialIndex < file_.mNumMaterials) {
      const aiMaterial& material = *file_.mMaterials[mesh.mMaterialIndex];
      add_name(part.names, material.GetName().C_Str());
      int two_sided = 0;
      material.Get(AI_MATKEY_TWOSIDED, two_sided);
      part.two_sided = two_sided != 0;
    }
    return part;
  }

  void add_mesh(const aiMesh& mesh, const Placement& placement, PartId part) {
    const auto fail = [&](const char* fault) {
      refuse(source_, fmt::format("the mesh \"{}\" {}", mesh.mName.C_Str(), fault));
    };
    if (mesh.mNumFaces == 0) return;
    if (!mesh.HasPositions()) fail("has faces but no positions");
    const VertexId first = scene_.vertices.next_id();
    for (const aiVector3D& vertex : std::span(mesh.mVertices, mesh.mNumVertices)) {
      scene_.vertices.add(placement.point({vertex.x, vertex.y, vertex.z}));
    }
    std::vector<VertexId> corners;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
      if (face.mNumIndices < 3) continue;
      corners.clear();
      for (const unsigned index : std::span(face.mIndices, face.mNumIndices)) {
        if (index >= mesh.mNumVertices) fail("names a vertex that does not exist");
        if (!is_finite(scene_.vertices[first + index])) fail("has a vertex that is not finite");
        corners.push_back(first + index);
      }
      if (placement.mirrors()) std::reverse(corners.begin(), corners.end());
      cutter_.add(corners, part);
    }
  }

  const Source& source_;
  const aiScene& file_;
  Scene scene_;
  kit::FaceCutter cutter_{scene_};
};

Convention fbx_convention(const aiScene& file) {
  Convention convention;
  if (file.mMetaData == nullptr) return convention;
  std::int32_t axis = -1;
  if (file.mMetaData->Get("UpAxis", axis) && axis >= 0 && axis < 3) convention.up = "xyz"[axis];
  float narrow = 0;
  double centimetres = 0;
  if (file.mMetaData->Get("UnitScaleFactor", narrow)) centimetres = narrow;
  file.mMetaData->Get("UnitScaleFactor", centimetres);
  convention.metres = centimetres / 100;
  return convention;
}

}  // namespace

Scene load(const Source& source) {
  std::string loss;
  Assimp::DefaultLogger::create("", Assimp::Logger::NORMAL, 0)
      ->attachStream(new LossLog(loss), Assimp::Logger::Warn | Assimp::Logger::Err);
  Assimp::Importer importer;
  importer.SetIOHandler(new SourceFiles(source));
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_TEXTURES, false);
  const aiScene* file = importer.ReadFile(SourceFiles::name_of(source), 0);
  Assimp::DefaultLogger::kill();
  if (file == nullptr || file->mRootNode == nullptr) refuse(source, importer.GetErrorString());
  if (!loss.empty()) refuse(source, loss);

  require_few_triangles(source, *file);
  Scene scene = Flattener(source, *file).run();
  scene.convention = source.format == "fbx" ? fbx_convention(*file) : source.convention;
  return scene;
}

}  // namespace navkiln::assimp
