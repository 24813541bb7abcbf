#pragma once

#include <optional>

#include "link_attacher.hpp"
#include "patcher.hpp"

namespace navkiln::carving {

// Makes the next version, in a copy of the state of the one before.
class Change {
 public:
  Change(const VersionState& before, VersionState& state, const ConvexStages& stages,
         std::uint64_t budget, Memory* memory, StageContext& context);

  // It comes before any edit.
  void take(const TileSwap& swap);
  void take(const Edit& edit);
  void finish();

 private:
  void begin_carving();
  void swap_ground(const TileSwap& swap);
  void snap_anew(const Entry& link);
  void swap_links(const std::shared_ptr<const std::vector<Link>>& links);
  void set_baked(const std::string& name, const Link* link);

  void add_volume(const Volume& volume, const std::shared_ptr<Entry>& entry);
  void add_link(const Link& link, const std::shared_ptr<Entry>& entry);
  void take_back(const Entry& entry);
  [[nodiscard]] LinkEnds ends_of(const Link& link) const;
  Area hold_area(const std::string& name, const Tags& tags, const std::string& edit);
  [[noreturn]] void refuse_removal(const std::string& name) const;

  const VersionState& before_;
  VersionState& state_;
  const ConvexStages& stages_;
  StageContext& context_;
  Memory* memory_;
  Budget budget_;
  IslandChange islands_;
  std::optional<Patcher> patcher_;  // one for each ground
  LinkAttacher attacher_;
  bool has_swapped_ground_ = false;
  std::vector<std::shared_ptr<const Entry>> new_links_;  // of edits, which may need a warning
};

}  // namespace navkiln::carving
