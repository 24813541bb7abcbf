// The installed static libraries, as a studio links them.
#include <gtest/gtest.h>

#include "support/errors.hpp"
#include "support/shell.hpp"

namespace navkiln {
namespace {

using test::word;

class StaticLibraries : public test::Shell {
 protected:
  void SetUp() override {
    if (!IS_PLAIN_RELEASE)
      GTEST_SKIP() << "only a release build has the size and needs no sanitizer";
    install_and_move();
    dir.write("sample.navkiln", test::read_text(test::source_dir() / "tests/ports/sample.navkiln"));
  }

  // The Nth block of C or C++ on a page of the manual.
  static std::string example(const std::string& name) {
    return word(test::build_dir() / "tests/docs" / name);
  }

  [[nodiscard]] std::string prefix() const { return word(bin.parent_path()); }
};

TEST_F(StaticLibraries, TheManualsProgramInCNeedsOnlyTheStandardLibraryAndIsUnder1200Kilobytes) {
  ASSERT_EQ(run("gcc -I " + prefix() + "/include " + example("embedding_4.c") + " " + prefix() +
                "/lib*/libnavkiln_runtime.a -lstdc++ -lm\nstrip a.out\nrm -r " + prefix() +
                "\n./a.out\nldd a.out | grep -vE 'libstdc|libgcc_s|lib[mc].so|linux-vdso|ld-linux' "
                "|| true"),
            0)
      << output;
  EXPECT_TRUE(output.ends_with("points, up to 13.4\n")) << output;
  EXPECT_LT(std::filesystem::file_size(dir / "a.out"), 1'200'000U);
}

TEST_F(StaticLibraries, AreCMakeTargetsThatRunWithoutPluginFiles) {
  dir.write("game/CMakeLists.txt",
            "cmake_minimum_required(VERSION 3.25)\nproject(game C CXX)\nfind_package(navkiln 1.1 "
            "REQUIRED)\n"
            "add_executable(walk walk.c)\ntarget_link_libraries(walk navkiln::runtime "
            "navkiln::allocator)\n"
            "add_executable(bake bake.cpp)\ntarget_link_libraries(bake navkiln::static)\n");
  ASSERT_EQ(
      run("cp " + example("embedding_5.c") + " game/walk.c\ncp " + example("embedding_2.cpp") +
          " game/bake.cpp\ncmake -S game -B build -DCMAKE_PREFIX_PATH=" + prefix() +
          "\ncmake --build build\nrm -r " + prefix() + "\nbuild/walk\nbuild/bake"),
      0)
      << output;
  EXPECT_SAYS(output, "agent 1 has arrived\narea 64\n");
}

TEST_F(StaticLibraries, AnotherLayoutOfStandardTypesIsRefusedAtLinkTime) {
  ASSERT_EQ(
      run("g++ -std=c++20 -D_GLIBCXX_DEBUG -ffunction-sections -fdata-sections -c -o game.o -I " +
          prefix() + "/include " + example("embedding_1.cpp")),
      0)
      << output;
  for (const char* library : {"libnavkiln.so", "libnavkiln_runtime.a"}) {
    EXPECT_NE(run("g++ -Wl,--gc-sections game.o " + prefix() + "/lib*/" + library), 0);
    EXPECT_SAYS(output, "navkiln::library_built_with::libstdcxx_debug");
  }
}

TEST_F(StaticLibraries, TheStandaloneLibraryNeedsOnlyTheCLibrary) {
  ASSERT_EQ(
      run("readelf -d " + prefix() +
          "/lib*/navkiln/standalone/libnavkiln.so | grep -o 'library: .*' | grep -v ld-linux"),
      0);
  EXPECT_EQ(output, "library: [libm.so.6]\nlibrary: [libc.so.6]\n");
}

// Each of its members is linked, so none can call what only the whole library has.
TEST_F(StaticLibraries, TheRuntimeIsWhole) {
  dir.write("game.c", "int main(void) { return 0; }");
  EXPECT_EQ(run("gcc game.c -Wl,--whole-archive " + prefix() +
                "/lib*/libnavkiln_runtime.a -Wl,--no-whole-archive -lstdc++ -lm"),
            0)
      << output;
}

}  // namespace
}  // namespace navkiln
