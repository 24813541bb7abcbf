#pragma once

#include <filesystem>
#include <functional>
#include <navkiln/plugin.hpp>
#include <string_view>
#include <vector>

namespace navkiln {

#ifdef _WIN32
inline constexpr const char* library_extension = ".dll";
inline constexpr char path_list_separator = ';';
#else
inline constexpr const char* library_extension = ".so";
inline constexpr char path_list_separator = ':';
#endif

// Loads a library for good, since its objects may outlive any owner, and calls its entry point.
// The descriptor is not vetted yet.
PluginDescriptor open_plugin_library(const std::filesystem::path& file);

// Loads a library for good, so that the libraries which it loads in turn see those that it links.
// Gives its function of that name.
void* open_interpreter(const std::filesystem::path& file, const char* function);

// The code and constants of the library or program that holds an address, as they are loaded.
void for_each_read_only_segment(const void* address,
                                const std::function<void(std::string_view)>& take);

// The library, module or program that holds this code.
std::filesystem::path this_binary();

// Where the plugins that come with navkiln are. Empty in a build that loads no libraries.
const std::filesystem::path& built_in_plugin_dir();

}  // namespace navkiln
