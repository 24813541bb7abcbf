#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <navkiln/level_shells.hpp>
#include <vector>

#include "shell_premises.hpp"
#include "sky_boxes.hpp"

namespace navkiln {

// What the tiles of one bake share, and take turns at.
struct ShellSurvey {
  ShellSurvey(const TiledLevel& level, const TileLayout& layout, Amount whole)
      : mesh(level, layout), finder(mesh), sky_boxes(mesh, level, layout, whole) {}

  std::mutex turn;
  WeldedMesh mesh;
  ShellFinder finder;
  SkyBoxes sky_boxes;
};

// Answers one tile's questions, and notes those whose answers could change while the tile's own
// triangles do not.
class TileShells final : public LevelShells {
 public:
  TileShells(ShellSurvey& survey, TileKey key, const TileLayout& layout, Memory* memory)
      : survey_(survey), key_(key), layout_(layout), memory_(memory) {}

  Array<const Shell*> solids(std::span<const std::uint32_t> asked) override;
  Array<const Shell*> shells(std::span<const std::uint32_t> asked) override;
  Array<const Shell*> sky_boxes(std::span<const Shell* const> solids) override;

  void ask_again(const ShellPremises& earlier);

  [[nodiscard]] ShellPremises premises() const;

 private:
  enum class Question : std::uint8_t { solid, shell, sky_box };

  // A shell as the tile sees it.
  struct Sighting {
    std::uint64_t faces = 0;  // the sum of their hashes
    FaceMark mark = UINT32_MAX;
  };

  template <class Find, class Known>
  Array<const Shell*> answer(Question question, std::span<const std::uint32_t> asked,
                             const Find& find, const Known& known);
  void note(Question question, const TracedShell& shell, const Sighting& sighting);
  Array<std::uint32_t> places_of(std::span<const FaceMark> marks);
  [[nodiscard]] std::uint64_t hash_of(FaceId face) const;

  ShellSurvey& survey_;
  TileKey key_;
  const TileLayout& layout_;
  Memory* memory_;
  ShellPremises premises_;
  std::vector<std::uint64_t> answers_;
  std::map<const Shell*, FaceMark> marks_;  // of the solids that it has given
};

}  // namespace navkiln
