#include "editor.hpp"

#include <fmt/core.h>

#include <navkiln/error.hpp>

#include "for_each_edit.hpp"
#include "link_attacher.hpp"
#include "names.hpp"
#include "patcher.hpp"

namespace navkiln::carving {
namespace {

const std::string& name_of(const Edit& edit) {
  return std::visit([](const auto& kind) -> const std::string& { return kind.name; }, edit);
}

void require_valid(const Link& link) {
  const auto refuse = [&](std::string_view fault, const char* remedy) {
    throw Error(fmt::format("the link \"{}\" {}", link.name, fault), remedy);
  };
  if (!is_finite(link.from) || !is_finite(link.to)) {
    refuse("has an end that is not a finite number", "give three finite coordinates for each");
  }
  if (link.cost && !(std::isfinite(*link.cost) && *link.cost >= 0)) {
    refuse("has a cost that is not a finite number from 0 up", "leave it out to use the length");
  }
  if (link.area.empty()) refuse("has an empty area type", "name one, such as \"ground\"");
}

// One call of `apply`, on a copy of the version's state.
class Change {
 public:
  Change(VersionState& state, const VersionState& original, const ConvexStages& stages,
         std::uint64_t budget, Memory* memory, StageContext& context)
      : state_(state),
        original_(original),
        stages_(stages),
        context_(context),
        budget_(budget),
        patcher_(state, stages, budget_, context, memory),
        attacher_(state, budget_, memory) {}

  void take(const Edit& edit) {
    const std::string& name = name_of(edit);
    if (name.empty()) throw Error("an edit has no name", "give it one, by which it can be removed");
    const Entry* old = state_.entries.find(name);
    const bool exists = old != nullptr && !std::holds_alternative<Removal>(old->edit);
    if (exists) take_back(*old);

    auto entry = std::make_shared<Entry>(Entry{.edit = edit, .order = state_.next_order++});
    if (const auto* volume = std::get_if<Volume>(&edit)) {
      add_volume(*volume, entry);
    } else if (const auto* link = std::get_if<Link>(&edit)) {
      add_link(*link, entry);
    } else if (!exists) {
      refuse_removal(name);
    } else if (original_.entries.find(name) == nullptr) {
      entry = nullptr;  // only the removal of a baked link has to be remembered
    }
    state_.entries.set(name, std::move(entry));
  }

  void finish(const VersionState& before) {
    attacher_.finish(patcher_.finish(before));
    state_.seal();
    for (const auto& link : new_links_) {
      if (state_.entries.find(name_of(link->edit)) != link.get()) continue;
      if (auto warning = link_warning(state_, *link)) state_.warnings.push_back(*warning);
    }
  }

 private:
  void add_volume(const Volume& volume, const std::shared_ptr<Entry>& entry) {
    const bool is_mark = !volume.area.empty() || !volume.tags.empty();
    if (is_mark) {
      entry->area =
          hold_area(volume.area.empty() ? "ground" : volume.area, volume.tags, volume.name);
    }
    context_.begin();
    entry->shapes = shapes_of(volume, entry->area, state_.mesh(), stages_, budget_, context_);
    for (Shape& shape : entry->shapes) shape.volume = entry->order;
    patcher_.add(entry);
    if (!is_mark) attacher_.add_obstacle(entry);
  }

  // Another agent's link has its name and its area type here too, but no ends.
  void add_link(const Link& link, const std::shared_ptr<Entry>& entry) {
    require_valid(link);
    entry->area = hold_area(link.area, link.tags, link.name);
    if (!link.is_for(state_.mesh().agent.name)) return;
    entry->ends = state_.original->index.ends_of(link);
    entry->flies = is_blockable(link);
    attacher_.add(entry);
    new_links_.push_back(entry);
  }

  void take_back(const Entry& entry) {
    patcher_.remove(entry);
    attacher_.remove(entry);
    if (entry.area == Area::blocked) {
      attacher_.remove_obstacle(entry);
    } else if (!entry.baked) {
      state_.areas.release(entry.area);
    }
  }

  Area hold_area(const std::string& name, const Tags& tags, const std::string& edit) {
    const Area area = state_.areas.find_or_add(name, tags);
    if (area == Area::blocked) {
      throw Error(fmt::format(R"(the edit "{}" would make "{}"{} the 256th area type)", edit, name,
                              tags.empty() ? "" : " with its tags"),
                  "a world has at most 255 at a time, and each set of tags on a type counts as "
                  "one; use one that it has");
    }
    state_.areas.hold(area);
    return area;
  }

  [[noreturn]] void refuse_removal(const std::string& name) const {
    Names names;
    for (const Entry* entry : state_.entries_in_order()) {
      if (!std::holds_alternative<Removal>(entry->edit)) names.push_back(name_of(entry->edit));
    }
    throw Error(fmt::format("there is nothing named \"{}\" to remove", name),
                did_you_mean(name, names) +
                    "only edits and links can be removed, not the volumes of a bake");
  }

  VersionState& state_;
  const VersionState& original_;
  const ConvexStages& stages_;
  StageContext& context_;
  Budget budget_;
  Patcher patcher_;
  LinkAttacher attacher_;
  std::vector<std::shared_ptr<const Entry>> new_links_;
};

std::unique_ptr<VersionState> unedited(std::shared_ptr<const NavMesh> mesh, Snap link_snap) {
  auto state =
      std::make_unique<VersionState>(std::make_shared<Original>(std::move(mesh), link_snap));
  const NavMesh& original = state->mesh();
  Budget unlimited(UINT64_MAX);
  LinkAttacher attacher(*state, unlimited, std::pmr::get_default_resource());
  for (const Link& link : original.links) {
    const std::uint64_t order = state->next_order++;
    const auto entry = std::make_shared<const Entry>(
        Entry{.edit = link,
              .order = order,
              .baked = true,
              .area = find_area(original.area_names, original.area_tags, link.area, link.tags),
              .ends = state->original->link_ends[order],
              .flies = is_blockable(link)});
    state->entries.set(link.name, entry);
    attacher.add(entry);
    if (auto warning = link_warning(*state, *entry)) state->warnings.push_back(*warning);
  }
  attacher.adopt_original();
  return state;
}

}  // namespace
}  // namespace navkiln::carving

namespace navkiln {

Editor::Editor(std::shared_ptr<const NavMesh> mesh, Snap link_snap, Loaded<Partition> partition,
               Loaded<Merge> merge, std::set<std::string> others_links)
    : stages_{std::move(partition), std::move(merge)},
      others_links_(std::move(others_links)),
      original_(std::make_shared<MeshVersion>(carving::unedited(std::move(mesh), link_snap))) {}

std::shared_ptr<const MeshVersion> Editor::apply(const MeshVersion& version,
                                                 std::span<const Edit> edits,
                                                 std::uint64_t budget) const {
  thread_local Arena memory;          // for the whole change
  thread_local StageContext context;  // for one polygon at a time
  memory.reset();

  auto state = std::make_unique<carving::VersionState>(*version.state_);
  state->warnings.clear();
  carving::Change change(*state, *original_->state_, stages_, budget, &memory, context);
  for_each_edit(edits, [&](const Edit& edit) {
    const auto* removal = std::get_if<Removal>(&edit);
    const bool is_for_others = removal != nullptr && others_links_.contains(removal->name) &&
                               state->entries.find(removal->name) == nullptr;
    if (!is_for_others) change.take(edit);
  });
  change.finish(*version.state_);
  return std::make_shared<MeshVersion>(std::move(state));
}

}  // namespace navkiln
