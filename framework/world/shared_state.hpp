#pragma once

#include <memory>
#include <navkiln/kit/pool.hpp>
#include <navkiln/stages/smoother.hpp>
#include <navkiln/world.hpp>
#include <string>
#include <vector>

#include "editor.hpp"
#include "fallible_lazy.hpp"
#include "geometry_edits.hpp"
#include "per_thread.hpp"
#include "preparation.hpp"
#include "settings.hpp"
#include "sharing.hpp"
#include "streamer.hpp"

namespace navkiln {

struct Workspace;

namespace streaming {
struct StreamedCalls;
}  // namespace streaming

// A planner that queries may use, and what it prepares for the original mesh once that is needed.
struct PlannerChoice {
  PlannerSetup setup;
  FallibleLazy<std::shared_ptr<const Preparation>> for_original;
};

Editor editor_of(const MeshSet& meshes, const std::string& agent, const Settings& settings);

// All that the versions and instances of a world share.
class SharedState {
 public:
  // The meshes of a file that is streamed are its empty ones.
  SharedState(const MeshSet& meshes, const Config& config, const std::string& agent,
              const Settings& settings);
  ~SharedState();

  // An installed planner, or the config's if `name` is empty.
  [[nodiscard]] const PlannerChoice& planner(const std::string& name) const;

  // The same, but null rather than load the planner and check the mesh for it.
  [[nodiscard]] const PlannerChoice* find_planner(const std::string& name) const;

  [[nodiscard]] bool is_default(const PlannerChoice& choice) const { return &choice == &planner_; }

  [[nodiscard]] const Config& config() const { return config_; }

  // The frame, the config and the sources, without the meshes.
  [[nodiscard]] const MeshSet& stored() const { return stored_; }

  // The calling thread's.
  [[nodiscard]] Workspace& workspace() const;

  // One for a query that outlasts a call.
  [[nodiscard]] kit::Pool<Workspace>::Loan borrow_workspace() const;

  const Editor editor;
  const WorldLevel level;
  const Frame frame;
  const std::vector<std::string> agents;  // of the whole file
  const Snap snap;
  const Costs costs;
  const std::uint64_t seed;
  const Loaded<Smoother> smoother;
  std::vector<std::string> warnings;

 private:
  MeshSet stored_;
  Config config_;
  PlannerChoice planner_;
  ByName<FallibleLazy<std::unique_ptr<const PlannerChoice>>> other_planners_;
  mutable PerThread<Workspace> workspaces_;
  kit::Pool<Workspace> spare_workspaces_;

 public:
  // Null unless the world is streamed. The streamer ends first, and takes its versions out of the
  // cache.
  const streaming::StreamedCalls* streamed = nullptr;
  std::shared_ptr<const streaming::Streamer> streamer;
};

}  // namespace navkiln
