// The rules of docs/architecture.md that CMake's targets cannot enforce.
#include <gtest/gtest.h>

#include <regex>
#include <set>
#include <sstream>

#include "support/files.hpp"

namespace navkiln::test {
namespace {

namespace fs = std::filesystem;

// "FILE: LINE" for each line of the folders' C++ that has `mark` and matches.
std::string lines_matching(const std::vector<std::string>& folders, const std::string& mark,
                           const std::string& pattern) {
  const std::regex wanted(pattern);
  std::string found;
  for (const std::string& folder : folders) {
    for (const auto& entry : fs::recursive_directory_iterator(source_dir() / folder)) {
      if (!entry.path().string().ends_with("pp")) continue;
      std::istringstream lines(read_text(entry.path()));
      for (std::string line; std::getline(lines, line);) {
        line = line.substr(0, line.find("// "));
        if (line.find(mark) == std::string::npos || !std::regex_search(line, wanted)) continue;
        found += entry.path().string() + ": " + line + "\n";
      }
    }
  }
  return found;
}

TEST(Layout, OnlyThePlatformCallsTheSystemOrOneTbb) {
  const std::string system_header =
      R"(<(sys/.*|tbb/.*|csignal|arpa/.*|boost/(dll|process).*|(?!stb_|stddef|stdint|meshopt|Detour|Recast|xxhash|Python|\w+_generated)\w+\.h)>)";
  EXPECT_NE(lines_matching({"framework/platform"}, "#include", system_header), "");
  const std::vector<std::string> others{"interfaces",      "plugins",          "framework/core",
                                        "framework/world", "framework/bake",   "framework/import",
                                        "framework/lab",   "framework/apps",   "framework/bindings",
                                        "framework/crowd", "framework/runtime"};
  EXPECT_EQ(lines_matching(others, "#include", system_header), "");
  EXPECT_EQ(lines_matching(others, "\"/", "\"/(proc|sys)/"), "");
}

TEST(Layout, OnlyGuardedHeadersUseWhatMsvcLacks) {
  const std::string extension =
      R"(__attribute__|__builtin|gnu::|pragma (GCC|clang)|__int128|__restrict|typeof)";
  std::istringstream found(lines_matching({"interfaces", "plugins", "framework"}, "", extension));
  std::set<std::string> files;
  for (std::string line; std::getline(found, line);) {
    files.insert(fs::path(line.substr(0, line.find(": "))).lexically_relative(source_dir()));
  }
  EXPECT_EQ(files, (std::set<std::string>{"interfaces/navkiln/compiler.hpp",
                                          "interfaces/navkiln/export.hpp",
                                          "interfaces/navkiln/kit/lanes.hpp",
                                          "framework/platform/linux/plugin_library.cpp"}));
}

// Pictures and reports are not held to their last bit.
TEST(Layout, NoMeshPathOrTrackRestsOnTheCLibrarysAngles) {
  const std::string inexact = R"(std::(a?sin|a?cos|a?tan2?|exp2?|log(2|10)?|cbrt|hypot|fma)\()";
  EXPECT_NE(lines_matching({"plugins/shared/pictures"}, "std::", inexact), "");
  std::vector<std::string> folders{"interfaces",          "framework/core",  "framework/bake",
                                   "framework/import",    "framework/world", "framework/crowd",
                                   "framework/lab/levels"};
  for (const auto& stage : fs::directory_iterator(source_dir() / "plugins")) {
    const std::string name = stage.path().filename();
    if (stage.is_directory() && name != "shared" && name != "writer")
      folders.push_back("plugins/" + name);
  }
  EXPECT_EQ(lines_matching(folders, "std::", inexact), "");
}

TEST(Layout, TheHostNamesNoPlugin) {
  std::string names;
  for (const auto& entry : fs::recursive_directory_iterator(source_dir() / "plugins")) {
    const fs::path folder = entry.path().lexically_relative(source_dir() / "plugins");
    if (entry.is_directory() && std::distance(folder.begin(), folder.end()) == 2 &&
        *folder.begin() != "shared") {
      names += (names.empty() ? "" : "|") + folder.filename().string();
    }
  }
  // A config has keys of its own called grid, volumes and polygons, and "none" is also a plain
  // word.
  const std::string naming =
      R"(("|/)(?!grid|volumes|polygons|none)()" + names + R"()\\?"|use=()" + names + ")";
  EXPECT_NE(lines_matching({"plugins"}, "\"", naming), "");
  EXPECT_EQ(lines_matching({"framework/platform", "framework/core", "framework/world",
                            "framework/bake", "framework/import"},
                           "\"", naming),
            "");
}

}  // namespace
}  // namespace navkiln::test
