#include <filesystem>
#include <navkiln/kit/text.hpp>
#include <navkiln/stages/reader.hpp>
#include <utility>

#include "formats.hpp"
#include "source.hpp"
#include "words.hpp"
#include "worker_call.hpp"

namespace navkiln {
namespace {

// The usual extension of the format that the content is in. Empty if it is none of ours.
std::string format_by_content(const ReadRequest& request) {
  const std::string_view text = request.content;
  const std::string_view first = models::Words(request).next();
  const auto has = [](std::string_view within, std::string_view part) {
    return within.find(part) != std::string_view::npos;
  };
  const std::string_view head = text.substr(0, 4096);
  if (text.starts_with("glTF")) return "glb";
  if (text.starts_with(models::binary_fbx_mark)) return "fbx";
  if (models::is_binary_stl(text) || kit::is_keyword(first, "solid")) return "stl";
  if (kit::is_keyword(first, "ply")) return "ply";
  if (first.starts_with('<') && has(head, "<COLLADA")) return "dae";
  if (first.starts_with('{') && has(text, "\"asset\"") && has(text, "\"accessors\"")) return "gltf";
  return has(head, "FBXHeaderExtension:") ? "fbx" : "";
}

// Assimp passes over these without a word. Their records have these names in binary files too.
void warn_of_fbx_surfaces(const ReadRequest& request, Context& context) {
  for (const char* record : {"KnotVectorU", "PatchType"}) {
    if (request.content.find(record) == std::string_view::npos) continue;
    context.warn(request.path +
                 ": its NURBS surfaces and patches are left out; to bake them, "
                 "convert them to polygons when you export the level");
    return;
  }
}

Scene read_as(const std::string& format, const ReadRequest& request, Context& context) {
  if (format == ".ply") return models::read_ply(request);
  if (format == ".glb" || format == ".gltf") return models::read_gltf(request, format, context);
  if (format == ".fbx") warn_of_fbx_surfaces(request, context);
  if (format == ".fbx" || format == ".stl" || format == ".dae") {
    return models::read_in_worker({format, request, "Assimp", request.content.size()}, context);
  }
  throw Error(request.path + ": byte 0: this is not glTF, GLB, FBX, PLY, STL or DAE",
              "export the level in one of these formats");
}

// In navkiln's own export, Y is up and each material is an area type.
void take_as_own_export(Scene& scene) {
  FinishedMesh& mesh = scene.mesh.emplace();
  mesh.vertices = std::exchange(scene.vertices, {});
  mesh.frame = Frame{};
  for (const auto& [corners, part] : std::exchange(scene.triangles, {})) {
    const std::vector<std::string>& names = scene.parts[part].names;
    mesh.faces.push_back(
        {.vertices = {corners.begin(), corners.end()}, .area = names.empty() ? "" : names.back()});
    mesh.faces.back().part = part;
  }
  scene.convention = {};
}

class AssimpReader final : public Reader {
 public:
  static PluginInfo describe() {
    return {.name = "assimp",
            .summary = "Levels from editors: glTF, GLB, FBX, PLY, STL and DAE",
            .extensions = {"gltf", "glb", "fbx", "ply", "stl", "dae"}};
  }

  [[nodiscard]] bool probe(const ReadRequest& request) const override {
    return !format_by_content(request).empty();
  }

  Scene read(const ReadRequest& request, Context& context) const override {
    const std::string found = format_by_content(request);
    const std::string named = std::filesystem::path(request.path).extension().string();
    Scene scene = read_as(found.empty() ? kit::lower_case(named) : "." + found, request, context);
    if (scene.triangles.empty()) {
      throw Error(request.path + ": the file has no faces",
                  "export the level's meshes: points, lines and curves are not read");
    }
    const bool is_own = request.content.substr(0, 1 << 20).find(R"("generator":"navkiln")") !=
                        std::string_view::npos;
    if (request.importing && found == "glb" && is_own) take_as_own_export(scene);
    return scene;
  }
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::AssimpReader)
