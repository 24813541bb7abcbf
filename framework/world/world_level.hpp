#pragma once

#include <memory>

#include "editable_level.hpp"
#include "sharing.hpp"

namespace navkiln {

// The level of a world's file. It is opened at the first edit that needs it, since that loads the
// plugins of a bake.
class WorldLevel {
 public:
  WorldLevel(const MeshSet& meshes, const Config& plugins);

  [[nodiscard]] bool is_editable() const { return meshes_.record != nullptr; }
  [[nodiscard]] const std::shared_ptr<const EditableLevel>& original() const;

 private:
  MeshSet meshes_;  // empty unless it is editable
  Config plugins_;
  Lazy<std::shared_ptr<const EditableLevel>> original_;
};

}  // namespace navkiln
