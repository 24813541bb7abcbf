#pragma once

#include <array>
#include <map>
#include <vector>

#include "shell_finder.hpp"

namespace navkiln {

struct SkyVerdict {
  const TracedShell* solid = nullptr;
  bool is_sky_box = false;

  // While the tiles under the solid stay as they are, it holds for any level of at least that
  // amount.
  Amount least_level;
};

// Tells the solids that hold nearly all of a level, and so are no objects in it.
class SkyBoxes {
 public:
  SkyBoxes(const WeldedMesh& mesh, const TiledLevel& level, const TileLayout& layout, Amount whole)
      : mesh_(mesh), level_(level), layout_(layout), whole_(whole) {}

  // Sky boxes may nest, so those round one place are judged together.
  std::vector<SkyVerdict> judge(std::vector<const TracedShell*> solids);

 private:
  // A tile's own faces, by where their first corners are.
  struct Histogram {
    static constexpr int side = 16;

    Bounds bounds;
    std::array<std::array<Amount, side>, side> rows{};

    [[nodiscard]] std::pair<int, int> cell_at(Vec3 point) const;
  };

  // What is known of one solid, of a level's faces: no more than `near` lie inside it.
  struct Content {
    Amount near;
    std::optional<Amount> inside;
  };

  template <class Visit>
  void for_each_own_face(const TileFaces& tile, const Visit& visit) const;
  template <class Visit>
  void for_each_tile_under(const Bounds& box, const Visit& visit) const;
  const Histogram& histogram_of(const TileFaces& tile);
  Content& content_of(const TracedShell& solid);
  [[nodiscard]] Amount amount_inside(const TracedShell& solid) const;
  [[nodiscard]] Amount amount_of(const TracedShell& solid) const;

  const WeldedMesh& mesh_;
  const TiledLevel& level_;
  const TileLayout& layout_;
  Amount whole_;
  std::map<TileKey, Histogram> histograms_;
  std::map<const TracedShell*, Content> contents_;
};

// Of all that a verdict looks at.
Bounds sky_reach_of(const Shell& solid, double quantum);

}  // namespace navkiln
