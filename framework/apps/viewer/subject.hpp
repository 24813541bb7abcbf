#pragma once

#include <filesystem>
#include <memory>
#include <navkiln/bake.hpp>
#include <navkiln/world_edit.hpp>
#include <optional>
#include <string>
#include <vector>
#include "config_data.hpp"
#include "file_watch.hpp"
#include "prepared_scene.hpp"

namespace navkiln::viewer {

// What the command line asks to see.
struct Subject {
  std::vector<std::filesystem::path> files;  // levels, or one finished mesh
  Config config;
  std::vector<WorldEdit> edits;  // made part of every mesh that is shown
  std::string agent = "default";
  bool import = false;  // the file is a finished mesh, though it could be read as a level
  BakeOptions options;
};

// One bake of the subject, or its finished mesh. It never changes.
struct Outcome {
  Config config;
  std::optional<Scene> source;  // as it was read; none for a finished mesh
  PreparedScene prepared;       // a finished mesh has only the frame and the config
  FileStamps stamps;            // of the files, from before they were read
  BakeResult result;
  MeshSet unedited;                     // before the subject's edits, for the next bake to reuse
  std::shared_ptr<const NavMesh> mesh;  // the agent's; null if the bake failed
  std::string failure;

  Bounds bounds;  // of the level and the mesh, with Y up

  // What the page's coordinates count from. Its 32-bit floats would be too coarse far from there.
  Vec3 origin;
};

// Reads the files anew, and bakes them with `config`. A level that can be read but not baked is
// still worth seeing, so that gives a `failure`. All else throws. Of an `earlier` outcome with the
// same config, it keeps the tiles that have not changed, and the origin.
Outcome open_subject(const Subject& subject, const Config& config,
                     const Outcome* earlier = nullptr);

}  // namespace navkiln::viewer
