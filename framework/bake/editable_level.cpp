#include "editable_level.hpp"

#include <algorithm>
#include <mutex>

#include "local_finishing.hpp"
#include "rebaking.hpp"
#include "record_keeping.hpp"
#include "whole_finishing.hpp"

namespace navkiln {
namespace {

struct SharedLevel : BakedLevel {
  SharedLevel(const MeshSet& baked, const Config& plugins) : BakedLevel(baked, plugins) {
    if (!LocalFinisher::suits(*this)) return;
    for (std::size_t agent = 0; agent < recipe.settings.agents.size(); ++agent)
      finishers.emplace_back(*this, agent);
  }

  std::vector<LocalFinisher> finishers;  // by agent; none if only whole meshes can be finished
};

// What an agent's next swap is worked out from.
struct AgentState {
  std::size_t agent = 0;  // its place in the config
  LocalFinisher::LostLinks lost_links;
  std::shared_ptr<const NavMesh> whole;  // null if only some of its tiles were finished
};

class RebakedLevel final : public EditableLevel {
 public:
  RebakedLevel(const MeshSet& meshes, const Config& plugins)
      : base_(std::make_shared<const SharedLevel>(meshes, plugins)),
        state_{.bounds = base_->outline.level.face_areas.bounds,
               .amount = base_->outline.level.amount,
               .limits = base_->outline.limits,
               .parted_tiles = {base_, &base_->outline.parted_tiles}} {
    const std::vector<Agent>& agents = base_->recipe.settings.agents;
    for (const auto& mesh : meshes.meshes) {
      const auto agent = static_cast<std::size_t>(
          std::ranges::find(agents, mesh->agent.name, &Agent::name) - agents.begin());
      if (agent == agents.size()) {
        throw Error(
            "the mesh of the agent \"" + mesh->agent.name + "\" was not baked from this level",
            "add the agent to the config, and bake again");
      }
      agents_.push_back(state_of(agent, mesh));
    }
  }

  RebakedLevel(const RebakedLevel& earlier, std::span<const WorldEdit> edits, std::uint64_t budget,
               int threads)
      : base_(earlier.base_),
        state_(earlier.state_),
        agents_(earlier.agents_),
        edits_(edits.begin(), edits.end()),
        budget_(budget) {
    StageContext context;
    carving::Budget steps(budget);
    const TileStore before(base_->tiles, earlier.state_.tiles);
    const GeometryChange change = change_geometry(edits, *base_, before, state_, steps, context);
    const std::set<TileKey> rebaked = rebake(change, *base_, state_, steps, threads, context);
    if (!finish_near(rebaked, before, context)) finish_all(rebaked, earlier, context);
    change_.warnings.assign(context.report().warnings.begin(), context.report().warnings.end());
  }

  [[nodiscard]] bool is_of(const MeshSet& meshes) const {
    return base_->meshes.record == meshes.record && base_->meshes.meshes == meshes.meshes;
  }

  [[nodiscard]] bool was_baked_with(const std::string& part) const override {
    return base_->outline.parts.contains(part);
  }

  [[nodiscard]] std::shared_ptr<const EditableLevel> after(std::span<const WorldEdit> edits,
                                                           std::uint64_t budget,
                                                           int threads) const override {
    std::unique_lock lock(mutex_);
    std::shared_ptr<const RebakedLevel> next = next_.lock();
    lock.unlock();
    if (next && next->budget_ <= budget && std::ranges::equal(next->edits_, edits)) return next;
    next = std::make_shared<const RebakedLevel>(*this, edits, budget, threads);
    lock.lock();
    next_ = next;
    return next;
  }

  [[nodiscard]] const LevelChange& change() const override { return change_; }

  [[nodiscard]] MeshSet meshes() const override {
    MeshSet meshes = base_->meshes;
    meshes.meshes = whole_meshes();
    meshes.record = record_of(*base_, state_);
    return meshes;
  }

 private:
  TileSwap& swap_of(const AgentState& each) {
    return change_.swaps[base_->recipe.settings.agents[each.agent].name];
  }

  [[nodiscard]] AgentState state_of(std::size_t agent,
                                    const std::shared_ptr<const NavMesh>& mesh) const {
    return {agent, base_->finishers.empty() ? nullptr : base_->finishers[agent].lost_in(*mesh),
            mesh};
  }

  // False if it cannot.
  bool finish_near(const std::set<TileKey>& rebaked, const TileStore& before, Context& context) {
    if (base_->finishers.empty()) return false;
    const TileStore after(base_->tiles, state_.tiles);
    for (AgentState& each : agents_) {
      std::optional<TileSwap> swap = base_->finishers[each.agent].finish(
          rebaked, before, after, *state_.parted_tiles, each.lost_links, context);
      if (!swap) return false;
      swap_of(each) = std::move(*swap);
      each.whole = nullptr;
    }
    return true;
  }

  // The passes say the same of the rest of the level each time.
  void finish_all(const std::set<TileKey>& rebaked, const RebakedLevel& earlier, Context& context) {
    StageContext passes;
    const auto old_meshes = earlier.whole_meshes();
    Finished finished = finish_whole(*base_, state_, passes);
    said_ = passes.take_warnings();
    for (const std::string& warning : said_) {
      if (!earlier.said_.contains(warning)) context.warn(warning);
    }
    state_.parted_tiles =
        std::make_shared<const std::set<TileKey>>(std::move(finished.parted_tiles));
    for (std::size_t i = 0; i < agents_.size(); ++i) {
      AgentState& each = agents_[i] = state_of(agents_[i].agent, finished.meshes[agents_[i].agent]);
      swap_of(each) =
          swap_between(*old_meshes[i], *each.whole, stored_tiles(base_->layout), rebaked);
    }
  }

  // Beside the file's.
  [[nodiscard]] std::vector<std::shared_ptr<const NavMesh>> whole_meshes() const {
    Finished finished;
    if (!agents_.empty() && !agents_.front().whole) {
      StageContext unheard;
      finished = finish_whole(*base_, state_, unheard);
    }
    std::vector<std::shared_ptr<const NavMesh>> meshes;
    meshes.reserve(agents_.size());
    for (const AgentState& each : agents_)
      meshes.push_back(each.whole ? each.whole : finished.meshes[each.agent]);
    return meshes;
  }

  std::shared_ptr<const SharedLevel> base_;
  LevelState state_;
  std::vector<AgentState> agents_;  // beside the file's meshes
  std::set<std::string> said_;
  LevelChange change_;

  // What made it, and the last that was made of it, which the next agent's world will ask for.
  std::vector<WorldEdit> edits_;
  std::uint64_t budget_ = 0;
  mutable std::mutex mutex_;
  mutable std::weak_ptr<const RebakedLevel> next_;
};

}  // namespace

std::shared_ptr<const EditableLevel> EditableLevel::open(const MeshSet& meshes,
                                                         const Config& plugins) {
  static std::mutex mutex;
  static std::vector<std::weak_ptr<const RebakedLevel>> opened;
  const std::scoped_lock lock(mutex);
  std::erase_if(opened, [](const auto& level) { return level.expired(); });
  for (const auto& each : opened) {
    if (auto level = each.lock(); level && level->is_of(meshes)) return level;
  }
  auto level = std::make_shared<const RebakedLevel>(meshes, plugins);
  opened.push_back(level);
  return level;
}

}  // namespace navkiln
