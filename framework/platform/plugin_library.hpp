#pragma once

#include <filesystem>
#include <navkiln/plugin.hpp>
#include <string_view>
#include <vector>

namespace navkiln {

// Loads a library for good, since its objects may outlive any owner, and calls its entry point.
// The descriptor is not vetted yet.
PluginDescriptor open_plugin_library(const std::filesystem::path& file);

// The code and constants of the library or program that holds an address, as they are loaded.
std::vector<std::string_view> read_only_segments_round(const void* address);

// Where the plugins that come with navkiln are.
const std::filesystem::path& built_in_plugin_dir();

}  // namespace navkiln
