#pragma once

#include <filesystem>
#include <navkiln/plugin.hpp>

namespace navkiln {

// Loads a library for good, since its objects may outlive any owner, and calls its entry point.
// The descriptor is not vetted yet.
PluginDescriptor open_plugin_library(const std::filesystem::path& file);

// Where the plugins that come with navkiln are.
const std::filesystem::path& built_in_plugin_dir();

}  // namespace navkiln
