#pragma once

#include <filesystem>
#include <navkiln/scene.hpp>
#include <vector>

#include "settings.hpp"
#include "stage_context.hpp"

namespace navkiln {

// One file of a level, which `has_others` or not.
Scene read_level(const std::filesystem::path& file, bool has_others, const Settings& settings,
                 StageContext& context);

// What the file's reader makes of it.
Scene read_scene_file(const std::filesystem::path& file, bool importing, const Settings& settings,
                      StageContext& context);

// Reads each file with its reader, into one scene with one convention.
Scene read_levels(const std::vector<std::filesystem::path>& files, const Config& config,
                  const Settings& settings, StageContext& context);

// What is wrong with a scene's numbers or indices. Empty if nothing is.
std::string scene_fault(const Scene& scene);

}  // namespace navkiln
