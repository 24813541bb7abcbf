#pragma once

#include <navkiln/open_field.hpp>
#include <navkiln/plugin.hpp>
#include <navkiln/scene.hpp>
#include <span>
#include <string>

namespace navkiln {

struct MarkRequest {
  const Tile& tile;
  const GridAgent& agent;
  const Scene& scene;
  std::span<const std::string> area_names;  // all that the config and the scene name

  // For each of the scene's volumes: set it to 1 where the volume reaches a walkable floor. The
  // host warns of one that no marker used.
  std::span<std::uint8_t> volumes_used;

  // The stage `walls` then keeps the agent's radius from each hole in `volumes_used`.
  bool exact_walls = false;
};

// Paints area types on walkable floors, or blocks them. It must treat the halo like the core.
class Marker : public Stage {
 public:
  static constexpr const char* stage = "markers";
  static constexpr std::uint32_t revision = 2;

  virtual void mark(const MarkRequest& request, OpenField& field, Context& context) const = 0;
};

}  // namespace navkiln
