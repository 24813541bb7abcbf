#include "area_table.hpp"

#include <fmt/core.h>

#include <navkiln/error.hpp>
#include <utility>

namespace navkiln::carving {

AreaTable::AreaTable(const NavMesh& original)
    : original_count_(original.area_names.size()),
      names_(original.area_names),
      tags_(original.area_tags),
      holders_(original_count_) {}

// One with tags holds the same type without, as a mesh's own table has both.
Area AreaTable::find_or_add(const std::string& name, const Tags& tags) {
  const Area known = find_area(names_, tags_, name, tags);
  if (known != Area::blocked) return known;
  const Area untagged = tags.empty() ? Area::ground : find_or_add(name, {});

  std::size_t index = original_count_;
  while (index < names_.size() && !names_[index].empty()) ++index;
  if (untagged == Area::blocked || index == index_of(Area::blocked)) return Area::blocked;
  if (index == names_.size()) {
    names_.emplace_back();
    holders_.push_back(0);
  }
  names_[index] = name;
  if (!tags.empty()) {
    tags_.resize(names_.size());
    tags_[index] = tags;
    hold(untagged);
  }
  return static_cast<Area>(index);
}

void AreaTable::release(Area area) {
  if (index_of(area) >= original_count_ && --holders_[index_of(area)] == 0) free(area);
}

void AreaTable::sweep() {
  for (std::size_t i = original_count_; i < names_.size(); ++i) {
    if (holders_[i] == 0 && !names_[i].empty()) free(static_cast<Area>(i));
  }
  while (names_.size() > original_count_ && names_.back().empty()) names_.pop_back();
  holders_.resize(names_.size());
  if (tags_.size() > names_.size()) tags_.resize(names_.size());
}

void AreaTable::free(Area area) {
  const std::string name = std::exchange(names_[index_of(area)], {});
  if (tags(area).empty()) return;
  tags_[index_of(area)].clear();
  release(find_area(names_, tags_, name, {}));
}

void AreaTable::refuse(const std::string& name, const Tags& tags, const std::string& holder) {
  throw Error(fmt::format(R"({} would make "{}"{} the 256th area type)", holder, name,
                          tags.empty() ? "" : " with its tags"),
              "a world has at most 255 at a time, and each set of tags on a type counts as one; "
              "use one that it has");
}

}  // namespace navkiln::carving
