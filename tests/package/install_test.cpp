// Takes navkiln into another project in each way that docs/install.md gives.
#include <gtest/gtest.h>

#include <navkiln/version.hpp>
#include <regex>
#include <sstream>

#include "support/errors.hpp"
#include "support/shell.hpp"

namespace navkiln {
namespace {

namespace fs = std::filesystem;
using test::word;

class Installed : public test::Shell {
 protected:
  void SetUp() override { install_and_move(); }

  // The folder under the moved prefix that holds a file.
  [[nodiscard]] fs::path folder_of(const std::string& name) const {
    for (const auto& entry : fs::recursive_directory_iterator(bin.parent_path())) {
      if (entry.path().filename() == name) return entry.path().parent_path();
    }
    ADD_FAILURE() << name << " is not installed";
    return {};
  }

  const fs::path clients = test::source_dir() / "tests/compatibility/v1";
};

TEST_F(Installed, ServesAProgramInCThroughPkgConfig) {
  ASSERT_EQ(run("export PKG_CONFIG_PATH=" + word(folder_of("navkiln.pc")) +
                "\npkg-config --modversion navkiln\neval \"${CC:-cc} $CFLAGS -std=c99 " +
                word(clients / "client.c") + " $(pkg-config --cflags --libs navkiln) -lm\"\n" +
                "LD_LIBRARY_PATH=" + word(folder_of("libnavkiln.so")) + " ./a.out a.navkiln"),
            0)
      << output;
  EXPECT_EQ(output, library_version() + std::string("\n"));
}

TEST_F(Installed, ServesAProgramInCppThroughFindPackage) {
  dir.write("game/CMakeLists.txt",
            "cmake_minimum_required(VERSION 3.25)\nproject(game CXX)\n"
            "find_package(navkiln 1.0 REQUIRED)\nadd_executable(game \"" +
                (clients / "client.cpp").string() +
                "\")\ntarget_link_libraries(game navkiln::navkiln)\n");
  ASSERT_EQ(run("cmake -S game -B build -DCMAKE_PREFIX_PATH=" + word(bin.parent_path()) +
                "\ncmake --build build\nbuild/game " + word(clients) + " .\nldd build/game"),
            0)
      << output;
  EXPECT_SAYS(output, "moved here/");
}

TEST_F(Installed, LibraryShowsOnlyWhatItsHeadersDeclare) {
  std::string headers;
  for (const auto& entry : fs::recursive_directory_iterator(folder_of("navkiln.hpp"))) {
    if (entry.is_regular_file()) headers += test::read_text(entry);
  }
  ASSERT_EQ(run("nm -DC --defined-only " + word(folder_of("libnavkiln.so") / "libnavkiln.so")), 0);
  EXPECT_SAYS(output, "navkiln::bake_scene(");

  const std::regex last_name(R"(navkiln(?:::[\w~]+)*::([\w~]+)|navkiln_\w+)");
  std::istringstream lines(output);
  for (std::string line; std::getline(lines, line);) {
    std::smatch found;
    ASSERT_TRUE(std::regex_search(line, found, last_name)) << line;
    std::string name = found[1].matched ? found[1] : found[0];
    std::erase(name, '~');
    EXPECT_TRUE(headers.find(" " + name) != std::string::npos) << line;
  }
}

TEST_F(Installed, PluginsShowNoFunctionButTheirEntryPoint) {
  ASSERT_EQ(
      run("nm -DC --defined-only " + word(folder_of("libnavkiln.so")) +
          "/navkiln/plugins/*/*.so | cut -s -d ' ' -f 3- | grep -vE '^(typeinfo|$)' | sort -u"),
      0);
  EXPECT_EQ(output, "navkiln_plugin\n");
}

TEST_F(Installed, AWorkerThatCannotStartIsNotBlamedOnTheFile) {
  const std::string info =
      "navkiln info " + word(test::source_dir() / "tests/faults/formats/s_upper.stl");
  if (run("navkiln plugins reader/assimp") != 0) GTEST_SKIP() << "there is no Assimp";
  EXPECT_EQ(run(info), 0) << output;
  EXPECT_EQ(run("printf '#!/bin/sh\\nexit 127' >" + word(folder_of("workers") / "workers/assimp") +
                "\n" + info),
            3);
  EXPECT_SAYS(output, "Assimp could not be started");
}

using Package = test::Shell;

TEST_F(Package, ArchiveBakesALevelAndHoldsNothingUnderTheGpl) {
  ASSERT_EQ(
      run("cpack -G TGZ -B . --config " + word(test::build_dir() / "CPackConfig.cmake") +
          "\nmkdir x\ntar -xzf navkiln-*.tar.gz -C x --strip-components 1\n"
          "x/bin/navkiln bake x/share/navkiln/configs/sample.obj -o a.navkiln\nfind x -type f"),
      0)
      << output;
  EXPECT_SAYS(output, "partition/ear-clipping.so");
  EXPECT_SAYS(output, "navkiln/workers/assimp");
  EXPECT_SAYS(output, "share/navkiln/viewer/three/LICENSE");
  EXPECT_EQ(output.find("cgal.so"), std::string::npos);
}

// Building it all again would take minutes, so this only plans the build.
TEST_F(Package, AsASubprojectBuildsTheLibraryAndPluginsAlone) {
  dir.write("game/game.cpp", "");
  dir.write(
      "game/CMakeLists.txt",
      "cmake_minimum_required(VERSION 3.25)\nproject(game CXX)\ninclude(FetchContent)\n"
      "FetchContent_Declare(navkiln SOURCE_DIR \"" +
          test::source_dir().string() +
          "\")\nFetchContent_MakeAvailable(navkiln)\nadd_executable(game game.cpp)\n"
          "target_link_libraries(game navkiln::navkiln)\nnavkiln_add_plugin(mine game.cpp)\n");
  ASSERT_EQ(run("cmake -S game -B build -G Ninja\nninja -C build -t commands all >all\n"
                "ninja -C build -t commands game >game.txt"),
            0)
      << output;
  EXPECT_EQ(output.find("Warning"), std::string::npos) << output;
  EXPECT_SAYS(test::read_text(dir / "game.txt"), "regions/watershed.so");
  const std::string all = test::read_text(dir / "all");
  EXPECT_SAYS(all, "mine.so");
  EXPECT_SAYS(all, " -O2 ");
  // Our sources compile in silence, and the game's keep their warnings.
  std::istringstream commands(all);
  for (std::string command; std::getline(commands, command);) {
    if (!command.ends_with(".cpp")) continue;
    EXPECT_EQ(command.find(" -w ") == std::string::npos, command.ends_with("/game.cpp")) << command;
  }
  EXPECT_EQ(all.find("framework/apps/cli/"), std::string::npos);
  EXPECT_EQ(all.find("_test.cpp"), std::string::npos);
}

}  // namespace
}  // namespace navkiln
