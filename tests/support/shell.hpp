#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>

#include "files.hpp"

namespace navkiln::test {

// A path as one word of a shell command.
inline std::string word(const std::filesystem::path& path) { return "'" + path.string() + "'"; }

// For tests that type what a user would, in a scratch folder, with navkiln and CMake on the PATH.
class Shell : public testing::Test {
 protected:
  // Runs a script up to its first failure, and gives its status. `output` gets both of its streams.
  int run(const std::string& script);

  // Installs the build, and moves it to `dir / "moved here"`. Later scripts run that navkiln.
  void install_and_move();

  ScratchDir dir;
  std::filesystem::path bin = build_dir() / "bin";
  std::string output;
};

}  // namespace navkiln::test
