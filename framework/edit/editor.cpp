#include "editor.hpp"

#include <fmt/core.h>

#include <navkiln/error.hpp>

#include "docking.hpp"
#include "for_each_edit.hpp"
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
         Memory* memory, StageContext& context)
      : state_(state),
        original_(original),
        stages_(stages),
        context_(context),
        patcher_(state, memory),
        docking_(state, memory) {}

  void take(const Edit& edit) {
    const std::string& name = name_of(edit);
    if (name.empty()) throw Error("an edit has no name", "give it one, by which it can be removed");
    const Entry* old = state_.entries.find(name);
    const bool exists = old != nullptr && !std::holds_alternative<Removal>(old->edit);
    if (exists) take_back(*old);

    auto entry = std::make_shared<Entry>(Entry{.edit = edit, .order = state_.next_order++});
    if (const auto* volume = std::get_if<Volume>(&edit)) {
      if (!volume->area.empty()) entry->area = use_area(volume->area, name);
      context_.begin();
      entry->shapes = shapes_of(*volume, entry->area, state_.mesh(), stages_, context_);
      patcher_.add(entry);
    } else if (const auto* link = std::get_if<Link>(&edit)) {
      require_valid(*link);
      entry->area = use_area(link->area, name);
      entry->ends = state_.original->index.ends_of(*link);
      docking_.add(entry);
      new_links_.push_back(entry);
    } else if (!exists) {
      refuse_removal(name);
    } else if (original_.entries.find(name) == nullptr) {
      entry = nullptr;  // only the removal of a baked link has to be remembered
    }
    state_.entries.set(name, std::move(entry));
  }

  void finish() {
    docking_.finish(patcher_.finish(stages_, context_));
    state_.seal();
    for (const auto& link : new_links_) {
      if (state_.entries.find(name_of(link->edit)) != link.get()) continue;
      if (auto warning = link_warning(state_, *link)) state_.warnings.push_back(*warning);
    }
  }

 private:
  void take_back(const Entry& entry) {
    patcher_.remove(entry);
    docking_.remove(entry);
    if (!entry.baked && entry.area != Area::blocked) {
      --state_.area_users[static_cast<std::size_t>(entry.area)];
    }
  }

  // A new area type takes the place of one that no edit uses any more.
  Area use_area(const std::string& area, const std::string& edit) {
    std::vector<std::string>& names = state_.area_names;
    auto index = static_cast<std::size_t>(find_area(names, area));
    if (index >= names.size()) {
      index = state_.mesh().area_names.size();
      while (index < names.size() && state_.area_users[index] > 0) ++index;
      if (index == static_cast<std::size_t>(Area::blocked)) {
        throw Error(fmt::format(R"(the edit "{}" would make "{}" the 256th area type)", edit, area),
                    "a world has at most 255 at a time; use one that it has");
      }
      names.resize(std::max(names.size(), index + 1));
      state_.area_users.resize(names.size());
      names[index] = area;
    }
    ++state_.area_users[index];
    return static_cast<Area>(index);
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
  Patcher patcher_;
  Docking docking_;
  std::vector<std::shared_ptr<const Entry>> new_links_;
};

std::unique_ptr<VersionState> unedited(std::shared_ptr<const NavMesh> mesh, Snap link_snap) {
  auto state =
      std::make_unique<VersionState>(std::make_shared<Original>(std::move(mesh), link_snap));
  Docking docking(*state, std::pmr::get_default_resource());
  for (const Link& link : state->mesh().links) {
    const auto entry =
        std::make_shared<const Entry>(Entry{.edit = link,
                                            .order = state->next_order++,
                                            .baked = true,
                                            .area = find_area(state->area_names, link.area),
                                            .ends = state->original->index.ends_of(link)});
    state->entries.set(link.name, entry);
    docking.add(entry);
    if (auto warning = link_warning(*state, *entry)) state->warnings.push_back(*warning);
  }
  docking.adopt_original();
  return state;
}

}  // namespace
}  // namespace navkiln::carving

namespace navkiln {

Editor::Editor(std::shared_ptr<const NavMesh> mesh, Snap link_snap, Loaded<Partition> partition,
               Loaded<Merge> merge)
    : stages_{std::move(partition), std::move(merge)},
      original_(std::make_shared<MeshVersion>(carving::unedited(std::move(mesh), link_snap))) {}

std::shared_ptr<const MeshVersion> Editor::apply(const MeshVersion& version,
                                                 std::span<const Edit> edits,
                                                 std::uint64_t /*budget*/) const {
  thread_local Arena memory;          // for the whole change
  thread_local StageContext context;  // for one polygon at a time
  memory.reset();

  auto state = std::make_unique<carving::VersionState>(*version.state_);
  state->warnings.clear();
  carving::Change change(*state, *original_->state_, stages_, &memory, context);
  for_each_edit(edits, [&](const Edit& edit) { change.take(edit); });
  change.finish();
  return std::make_shared<MeshVersion>(std::move(state));
}

}  // namespace navkiln
