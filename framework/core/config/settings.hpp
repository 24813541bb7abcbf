#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <navkiln/config.hpp>
#include <navkiln/mesh_point.hpp>
#include <navkiln/mesh_set.hpp>
#include <navkiln/stages/reader.hpp>
#include <navkiln/stages/writer.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "crowd_settings.hpp"
#include "loaded.hpp"

namespace navkiln {

class StageChoice;
struct Value;

struct InputSettings {
  enum class Mirror : std::uint8_t { none, x, z };  // an axis of the level's frame
  Frame frame;
  double scale = 1;
  Mirror mirror = Mirror::none;
  bool two_sided = false;
  std::vector<std::string> exclude;
};

struct ImportSettings {
  bool merge = false;  // join all faces anew, instead of keeping the file's polygons
  double weld = 0.01;
  double weld_height = 0.05;
  bool strict = true;  // refuse a mesh that cannot be made valid
};

struct GridSettings {
  double cell = 0;
  double cell_height = 0;
  int tile = 0;
};

// A config, checked and typed. Points have Y up.
class Settings {
 public:
  // For baking.
  explicit Settings(const Config& config);

  // For a finished mesh: its frame, agents, costs, planner and smoother lie under `config`.
  // `more_areas` are area types that edits will bring, and that may therefore have a cost.
  Settings(const MeshSet& meshes, const Config& config,
           const std::vector<std::string>& more_areas = {});

  InputSettings input;
  ImportSettings import;
  std::vector<Agent> agents;  // "default" first, then by name
  GridSettings grid;
  bool rebake = false;
  Snap snap;
  CrowdSettings crowd;
  std::uint64_t seed = 0;
  std::map<std::string, std::vector<std::string>> areas;  // area type to name patterns
  std::map<std::string, double> costs;
  std::vector<Volume> volumes;
  std::vector<Link> links;
  std::vector<std::string> warnings;

  // The plugins that a stage's `use` names, created with their parameters.
  [[nodiscard]] std::vector<Loaded<Stage>> create_stage(std::string_view stage) const;

  template <class StageType>
  [[nodiscard]] std::vector<Loaded<StageType>> create_all() const {
    std::vector<Loaded<StageType>> all;
    for (const Loaded<Stage>& loaded : create_stage(StageType::stage)) {
      all.push_back(downcast<StageType>(loaded));
    }
    return all;
  }
  template <class StageType>
  [[nodiscard]] Loaded<StageType> create() const {
    return create_all<StageType>().front();
  }

  // By `use`, else by extension, else by content.
  [[nodiscard]] Loaded<Reader> reader_for(const ReadRequest& request) const;
  [[nodiscard]] Loaded<Writer> writer_for(const std::filesystem::path& file) const;

  // Refuses plugins that cannot work together, and names ones that could.
  void check_combination() const;

  // Every setting that a mesh file stores. Plugins appear by name, never by path.
  [[nodiscard]] std::string to_toml() const;

  // The others: [crowd] and its stages.
  [[nodiscard]] std::string crowd_to_toml() const;
  [[nodiscard]] std::string to_toml(std::string_view stage) const;

 private:
  // The descriptor's stage has been checked.
  template <class StageType>
  static Loaded<StageType> downcast(const Loaded<Stage>& loaded) {
    return {std::static_pointer_cast<const StageType>(loaded.object), loaded.info,
            loaded.script_hash};
  }

  void read(const Value& root, const Value& stored, const Config& config);
  [[nodiscard]] const StageChoice& choice(std::string_view stage) const;

  std::vector<std::shared_ptr<const StageChoice>> choices_;  // in the order of the pipeline
  std::string shapes_toml_;  // volumes and links, as they were written
};

// The costs in a mesh's config. None if that cannot be read, which a world will then refuse.
std::map<std::string, double> stored_costs(const MeshSet& meshes);

}  // namespace navkiln
