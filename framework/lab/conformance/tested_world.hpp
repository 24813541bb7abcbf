#pragma once

#include <fmt/core.h>

#include <navkiln/world.hpp>
#include <navkiln/world_edit.hpp>

#include "settings.hpp"
#include "suite.hpp"

namespace navkiln::conformance {

// A world with the plugin, whose queries a failed check leaves as evidence.
class TestedWorld {
 public:
  TestedWorld(Suite& suite, const MeshSet& meshes, const Config& config)
      : suite_(&suite), meshes_(&meshes), config_(config), world_(start(config)) {}

  [[nodiscard]] TestedWorld instance() const {
    TestedWorld other = *this;
    other.world_ = world_.instance();
    return other;
  }

  void apply(const std::vector<WorldEdit>& edits) {
    std::vector<WorldEdit> all = world_.edits();
    all.insert(all.end(), edits.begin(), edits.end());
    trying(all, any_trip());
    world_.apply(edits);
  }

  [[nodiscard]] Path find(Vec3 from, Vec3 to, const PathOptions& options = {}) const {
    Names query{"--from", exact_text(from), "--to", exact_text(to)};
    if (options.polygons) query.emplace_back("--polygons");
    if (options.budget != PathOptions().budget) {
      query.insert(query.end(), {"--budget", std::to_string(options.budget)});
    }
    for (const auto& [area, cost] : options.costs) {
      query.insert(query.end(), {"--set", fmt::format("costs.{}={}", area, cost)});
    }
    trying(world_.edits(), query);
    return world_.find_path(from, to, options);
  }

  // Of the trip that `find` was last asked for, which is the evidence.
  [[nodiscard]] PathSearch begin(Vec3 from, Vec3 to) const {
    return world_.begin_path(from, to, {.polygons = true});
  }

 private:
  static std::string exact_text(Vec3 point) {
    return fmt::format("{},{},{}", point.x, point.y, point.z);
  }

  [[nodiscard]] Names any_trip() const {
    const std::string point = exact_text(meshes_->mesh()->centre(PolygonId(0)));
    return {"--from", point, "--to", point};
  }

  [[nodiscard]] World start(const Config& config) const {
    trying({}, any_trip());
    return World(*meshes_, config);
  }

  void trying(const std::vector<WorldEdit>& edits, Names command) const {
    command.insert(command.begin(), {"path", "./mesh.navkiln", "--edits", "./edits.json"});
    suite_->trying([meshes = *meshes_, config = config_, edits, command] {
      return Evidence{meshes,
                      {{"edits.json", edits_to_json(edits)},
                       {"config.toml", Settings(meshes, config).to_toml()}},
                      command};
    });
  }

  Suite* suite_;
  const MeshSet* meshes_;
  Config config_;
  World world_;
};

}  // namespace navkiln::conformance
