#pragma once

#include <fmt/core.h>

#include <filesystem>

#include "plugin_library.hpp"

// What loading a plugin is on every system.
namespace navkiln {

inline constexpr const char* plugin_entry_point = "navkiln_plugin";
using PluginEntry = const PluginDescriptor* (*)();

// Its size.
inline std::uintmax_t require_plugin_file(const std::filesystem::path& file) {
  std::error_code code;
  const std::uintmax_t size = std::filesystem::file_size(file, code);
  if (!code) return size;
  throw Error(fmt::format("{}: cannot load the plugin: {}", file.string(),
                          std::filesystem::exists(file, code) ? "it is not a file"
                                                              : "there is no such file"),
              fmt::format("give the path of a plugin's {} file, or an installed plugin's name",
                          library_extension));
}

// `entry` is null if the library has none.
inline PluginDescriptor descriptor_from(PluginEntry entry, const std::filesystem::path& file) {
  const PluginDescriptor* descriptor = entry != nullptr ? entry() : nullptr;
  if (descriptor == nullptr) {
    throw Error(fmt::format("{}: this library is not a navkiln plugin: no function `{}` gives "
                            "its descriptor",
                            file.string(), plugin_entry_point),
                "if it is meant to be one, end its source with NAVKILN_PLUGIN(YourClass)");
  }

  // A descriptor of another size is refused later; until then, read no more than is there.
  PluginDescriptor copy{.size = descriptor->size};
  if (descriptor->size == sizeof copy) copy = *descriptor;
  return copy;
}

}  // namespace navkiln
