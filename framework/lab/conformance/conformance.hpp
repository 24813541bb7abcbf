#pragma once

#include <filesystem>
#include <functional>
#include <navkiln/config.hpp>
#include <string>
#include <vector>

namespace navkiln {

struct CheckResult {
  std::string name;   // a fact about the plugin, such as "gives the same result twice"
  std::string fault;  // empty if it holds

  // Where what shows the fault was saved, and the arguments of `navkiln` that run into it there.
  std::filesystem::path saved;
  std::vector<std::string> repeat;
};

struct ConformanceOptions {
  std::vector<std::filesystem::path> samples;  // for a reader: files in its format
  std::function<void(const CheckResult&)> progress;

  // If set, each failed check gets a folder in here, named by its number.
  std::filesystem::path failures;
};

struct ConformanceReport {
  std::string plugin;  // such as "regions/watershed"
  std::vector<CheckResult> checks;
  std::vector<std::string> warnings;

  [[nodiscard]] std::size_t failures() const {
    std::size_t count = 0;
    for (const CheckResult& check : checks) count += check.fault.empty() ? 0 : 1;
    return count;
  }
};

// Runs the conformance suite of a plugin's stage. `plugin` is its library, or "STAGE/NAME". Of the
// config's settings, only the plugin's parameters and the names of area types count. Throws `Error`
// if there is no such plugin.
ConformanceReport test_plugin(const std::string& plugin, const Config& config = {},
                              const ConformanceOptions& options = {});

}  // namespace navkiln
