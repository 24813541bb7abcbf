#include "out_of_memory.hpp"

#include <fmt/core.h>

namespace navkiln {
namespace {

constexpr std::string_view smaller_tiles =
    "allow more memory; a bake needs less with the right input.scale, a larger grid.cell, a "
    "smaller grid.tile or fewer threads";
constexpr std::string_view smaller_mesh =
    "allow more memory, or make a smaller mesh: with a larger grid.cell, or of a part of the level";
constexpr std::string_view smaller_level =
    "allow more memory, or export the level in parts, or without what no agent touches";

}  // namespace

void rethrow_out_of_memory(std::string_view job, std::string_view remedy) {
  try {
    throw;
  } catch (const OutOfMemory&) {
    throw;
  } catch (const std::bad_alloc&) {
    throw OutOfMemory(fmt::format("navkiln ran out of memory while {}\n{}", job, remedy));
  }
}

void rethrow_out_of_memory_in_step(std::string_view step) {
  if (step == "tiles") rethrow_out_of_memory("cutting the level into tiles", smaller_tiles);
  if (step == "open_field") rethrow_out_of_memory("linking the floors of a tile", smaller_tiles);
  if (step == "stitch") rethrow_out_of_memory("joining the tiles into one mesh", smaller_mesh);
  rethrow_out_of_memory(fmt::format("making the mesh, in the step \"{}\"", step), smaller_mesh);
}

std::string_view memory_remedy(std::string_view stage) {
  if (stage == "reader") return smaller_level;
  if (stage == "planner") {
    return "allow more memory, or choose a planner that prepares less, such as the default";
  }
  if (stage == "writer") {
    return "allow more memory, or choose another format; a picture needs less at a smaller size";
  }
  if (stage == "smoother") return "allow more memory, or choose another with smoother.use";
  if (stage == "passes") {
    return "allow more memory, or take the pass out of passes.use, or give it less to do";
  }
  return smaller_tiles;
}

}  // namespace navkiln
