#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <navkiln/config.hpp>
#include <navkiln/error.hpp>
#include <navkiln/export.hpp>
#include <navkiln/mesh_set.hpp>
#include <navkiln/scene.hpp>
#include <navkiln/shard.hpp>
#include <navkiln/sketch.hpp>
#include <string>
#include <vector>

namespace navkiln {

struct BakeOptions {
  int threads = 0;     // 0 uses every core. The mesh does not depend on it
  bool check = false;  // validate what each stage returns, and the finished mesh

  // Called after each tile, from one thread at a time. Returning false throws `Cancelled`.
  std::function<bool(std::size_t done, std::size_t total)> progress;

  // If set, a folder that gets a picture of what each stage made, even when nothing is walkable.
  std::filesystem::path dump;

  SketchOptions sketches;  // the same steps, as data

  // An earlier bake, whose tiles are taken where nothing that they were made from has changed.
  const MeshSet* reuse = nullptr;

  // With more than one, the result has no meshes. It is a part, to `save` for `join_parts`.
  Shard shard;

  // Once it is true, the bake throws `Cancelled`: between stages, or where one asks its context.
  const std::atomic<bool>* cancel = nullptr;
};

struct TileCounts {
  std::size_t baked = 0;
  std::size_t reused = 0;
};

struct BakeResult {
  MeshSet meshes;
  std::vector<std::string> warnings;
  double read_ms = 0;
  double bake_ms = 0;  // wall time from the loaded scene to the finished meshes

  // Summed over threads: each stage, the host's "tiles", "open_field", "wall_panels" and "stitch",
  // or with another generator its "conversion" and "volumes", and the plugins' own timers as
  // "STAGE.NAME".
  std::map<std::string, double> stage_ms;
  std::map<std::string, std::int64_t> counters;

  TileCounts tiles;
};

// A file that was given as a level is a finished mesh, which `import_file` takes.
class NAVKILN_EXPORT NotALevel : public Error {
 public:
  using Error::Error;
};

// Reads level files into one scene, as they are: `[input]` applies when the scene is baked. Only
// files whose declared units or up axes disagree are converted.
NAVKILN_EXPORT Scene read_scene(const std::vector<std::filesystem::path>& levels,
                                const Config& config = {});

// Bakes level files as one, into a mesh for each agent of the config.
NAVKILN_EXPORT BakeResult bake(const std::vector<std::filesystem::path>& levels,
                               const Config& config = {}, const BakeOptions& options = {});

// The same, for a level that is in memory.
NAVKILN_EXPORT BakeResult bake_scene(const Scene& scene, const Config& config = {},
                                     const BakeOptions& options = {});

// Makes of all the parts of a bake what one bake of the level makes. They know their config, so
// `plugins` only says where to find plugins. Of the options, only `check` counts.
NAVKILN_EXPORT BakeResult join_parts(const std::vector<std::filesystem::path>& parts,
                                     const Config& plugins = {}, const BakeOptions& options = {});

}  // namespace navkiln
