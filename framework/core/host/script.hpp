#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <navkiln/plugin.hpp>
#include <string>

namespace navkiln {

// A plugin that is written in Python. The host knows no more of that language than this.
struct Script {
  std::string stage;
  PluginInfo info;
  std::function<std::unique_ptr<Stage>(const Parameters&)> create;
  std::uint64_t code_hash = 0;
  std::vector<std::filesystem::path> imports;  // the user's other files that it runs
};

using ScriptLoader = Script (*)(const std::filesystem::path& file);

inline constexpr const char* script_extension = ".py";

// The function of the library loaders/python.so that starts an interpreter, and gives its loader.
using ScriptLoaderEntry = ScriptLoader (*)(const std::filesystem::path& own_folder);
inline constexpr const char* script_loader_entry = "navkiln_script_loader";

// For a process in which Python runs already.
void set_script_loader(ScriptLoader loader);

Script load_script(const std::filesystem::path& file);

}  // namespace navkiln
