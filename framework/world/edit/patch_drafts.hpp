#pragma once

#include <map>

#include "version_state.hpp"

namespace navkiln::carving {

// The patches that one change writes to. They stay where they are until they are committed.
class PatchDrafts {
 public:
  PatchDrafts(VersionState& state, Memory* memory) : state_(state), drafts_(memory) {}

  Patch& of(PolygonId polygon);

  // Its draft, or else the version's patch. Null if it has neither.
  [[nodiscard]] const Patch* find(PolygonId polygon) const;

  auto begin() { return drafts_.begin(); }
  auto end() { return drafts_.end(); }

  void commit();

 private:
  VersionState& state_;
  std::pmr::map<PolygonId, Patch> drafts_;
};

}  // namespace navkiln::carving
