#include <navkiln/error.hpp>

#include "editable_level.hpp"

namespace navkiln {
namespace {

// It knows of no triangles, and takes none.
class ClosedLevel final : public EditableLevel {
 public:
  [[nodiscard]] bool was_baked_with(const std::string& /*part*/) const override { return false; }

  [[nodiscard]] std::shared_ptr<const EditableLevel> after(std::span<const WorldEdit> /*edits*/,
                                                           std::uint64_t /*budget*/,
                                                           int /*threads*/) const override {
    refuse();
  }

  [[nodiscard]] const LevelChange& change() const override { refuse(); }
  [[nodiscard]] MeshSet meshes() const override { refuse(); }

 private:
  [[noreturn]] static void refuse() {
    throw Error("an edit of the level's geometry needs a bake, which the runtime cannot do",
                "link the whole library, navkiln::navkiln or navkiln::static");
  }
};

}  // namespace

std::shared_ptr<const EditableLevel> EditableLevel::open(const MeshSet& /*meshes*/,
                                                         const Config& /*plugins*/) {
  return std::make_shared<ClosedLevel>();
}

}  // namespace navkiln
