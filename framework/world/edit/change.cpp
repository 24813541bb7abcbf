#include "change.hpp"

#include <fmt/core.h>

#include <navkiln/error.hpp>

#include "names.hpp"

namespace navkiln::carving {
namespace {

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

}  // namespace

Change::Change(const VersionState& before, VersionState& state, const ConvexStages& stages,
               std::uint64_t budget, Memory* memory, StageContext& context)
    : before_(before),
      state_(state),
      stages_(stages),
      context_(context),
      memory_(memory),
      budget_(budget),
      islands_(memory),
      attacher_(state, budget_, memory) {
  begin_carving();
}

void Change::begin_carving() {
  patcher_.emplace(state_, stages_, budget_, context_, islands_, memory_);
}

void Change::take(const Edit& edit) {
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
  } else if (state_.baked.find(name) == nullptr) {
    entry = nullptr;  // only the removal of a baked link has to be remembered
  }
  state_.entries.set(name, std::move(entry));
}

void Change::finish() {
  attacher_.note_new_pieces(patcher_->finish());
  if (has_swapped_ground_) islands_.forget_interim(before_, state_);
  mend_islands(before_, state_, islands_, memory_);
  attacher_.finish();
  state_.seal();
  for (const auto& link : new_links_) {
    if (state_.entries.find(link->name()) != link.get()) continue;
    if (auto warning = link_warning(state_, *link)) state_.warnings.push_back(*warning);
  }
}

void Change::add_volume(const Volume& volume, const std::shared_ptr<Entry>& entry) {
  const bool is_mark = !volume.area.empty() || !volume.tags.empty();
  if (is_mark) {
    entry->area = hold_area(volume.area.empty() ? "ground" : volume.area, volume.tags, volume.name);
  }
  context_.begin();
  entry->shapes = shapes_of(volume, entry->area, state_.mesh(), stages_, budget_, context_);
  for (Shape& shape : entry->shapes) shape.volume = entry->order;
  patcher_->add(entry);
  if (is_mark) {
    state_.marks.insert(entry->bounds(), entry->order, entry);
  } else {
    attacher_.add_obstacle(entry);
  }
}

// Another agent's link has its name and its area type here too, but no ends.
void Change::add_link(const Link& link, const std::shared_ptr<Entry>& entry) {
  require_valid(link);
  entry->area = hold_area(link.area, link.tags, link.name);
  if (!link.is_for(state_.mesh().agent.name)) return;
  entry->ends = ends_of(link);
  entry->flies = is_blockable(link);
  attacher_.add(entry);
  if (!entry->baked) new_links_.push_back(entry);
}

void Change::take_back(const Entry& entry) {
  if (const auto* link = std::get_if<Link>(&entry.edit)) {
    if (link->is_for(state_.mesh().agent.name)) attacher_.remove(entry);
    return state_.areas.release(entry.area);
  }
  patcher_->remove(entry);
  if (entry.area == Area::blocked) return attacher_.remove_obstacle(entry);
  state_.marks.erase(entry.bounds(), entry.order);
  state_.areas.release(entry.area);
}

LinkEnds Change::ends_of(const Link& link) const {
  return snap_ends(link, state_.ground(), state_.original->index.link_snap());
}

Area Change::hold_area(const std::string& name, const Tags& tags, const std::string& edit) {
  return state_.areas.hold(name, tags, [&] { return fmt::format("the edit \"{}\"", edit); });
}

void Change::refuse_removal(const std::string& name) const {
  Names names;
  for (const Entry* entry : state_.entries_in_order()) {
    if (!std::holds_alternative<Removal>(entry->edit)) names.push_back(entry->name());
  }
  throw Error(fmt::format("there is nothing named \"{}\" to remove", name),
              did_you_mean(name, names) +
                  "edits and links can be removed, and the parts of a level that was baked with "
                  "world.rebake = true, but not its volumes");
}

}  // namespace navkiln::carving
