#include "world_level.hpp"

#include "bake_record.hpp"

namespace navkiln {

WorldLevel::WorldLevel(const MeshSet& meshes, const Config& plugins) : plugins_(plugins) {
  if (meshes.record && meshes.record->outline) meshes_ = meshes;
}

const std::shared_ptr<const EditableLevel>& WorldLevel::original() const {
  return original_.get([&] { return EditableLevel::open(meshes_, plugins_); });
}

}  // namespace navkiln
