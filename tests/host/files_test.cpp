#include "files.hpp"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <navkiln/navkiln.hpp>

#include "names.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace navkiln {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;
using test::error_of;

class Files : public testing::Test {
 protected:
  [[nodiscard]] std::ptrdiff_t entries() const {
    return std::distance(fs::directory_iterator(dir.path()), {});
  }
  test::ScratchDir dir;
};

TEST_F(Files, AreReadByteForByte) {
  const std::string content = "\xEF\xBB\xBF\0\r\n"s + std::string(100000, 'x');
  EXPECT_EQ(read_file(dir.write("a", content), "mesh"), content);
  EXPECT_EQ(read_file(dir.write("empty", ""), "mesh"), "");
}

TEST_F(Files, ThatAreMissingOrFoldersAreNamedWithTheirRole) {
  EXPECT_SAYS(error_of([&] { read_file(dir / "a.obj", "level"); }),
              "a.obj: cannot read the level: there is no such file\ncheck");
  EXPECT_SAYS(error_of([&] { read_file(dir.path(), "level"); }), "it is a folder");
}

TEST_F(Files, ReadAlikeAfterEveryByteOrderMark) {
  const std::string expected = "v\xF0\x9F\x8C\x8B";  // a letter outside the basic plane
  for (const std::string& content :
       {expected, "\xEF\xBB\xBF" + expected, "\xFF\xFEv\0\x3C\xD8\x0B\xDF"s,
        "\xFE\xFF\0v\xD8\x3C\xDF\x0B"s, "\xFF\xFE\0\0v\0\0\0\x0B\xF3\x01\0"s,
        "\0\0\xFE\xFF\0\0\0v\0\x01\xF3\x0B"s}) {
    EXPECT_EQ(read_decoded_file(dir.write("a", content), "level"), expected);
  }
}

TEST_F(Files, InUtf16ThatIsCutShortAreRefused) {
  const fs::path file = dir.write("a", "\xFF\xFEv\0x"s);
  EXPECT_SAYS(error_of([&] { read_decoded_file(file, "level"); }), "UTF-16LE");
}

TEST_F(Files, ThatAreGitLfsPointersAreRefusedWhateverTheirFormat) {
  for (const char* name : {"a.obj", "a.fbx", "a.map", "a.png", "a.json", "a.bin", "a.mesh"}) {
    const fs::path file = dir.write(name, "version https://git-lfs.github.com/spec/v1\nsize 12\n");
    EXPECT_SAYS(error_of([&] { (void)read_scene({file}); }), "git lfs pull");
    EXPECT_SAYS(error_of([&] { (void)import_file(file); }), "git lfs pull");
  }
}

TEST_F(Files, KeepTheirPermissionsWhenReplaced) {
  const fs::path file = dir.write("a", "old and longer");
  fs::permissions(file, fs::perms::owner_all);
  replace_file(file, "new");
  EXPECT_EQ(test::read_text(file), "new");
  EXPECT_EQ(fs::status(file).permissions(), fs::perms::owner_all);
  EXPECT_EQ(entries(), 1);
}

TEST_F(Files, AreReplacedThroughSymbolicLinks) {
  fs::create_directory(dir / "real");
  fs::create_symlink("real/a", dir / "link");
  for (const char* content : {"created", "replaced"}) {
    replace_file(dir / "link", content);
    EXPECT_TRUE(fs::is_symlink(dir / "link"));
    EXPECT_EQ(test::read_text(dir / "real/a"), content);
  }
}

TEST_F(Files, ThatArePipesAreWrittenToAndStayPipes) {
  const fs::path pipe = dir / "pipe";
  ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
  const int reader = open(pipe.c_str(), O_RDONLY | O_NONBLOCK);
  replace_file(pipe, "abc");
  std::array<char, 8> received{};
  EXPECT_EQ(read(reader, received.data(), received.size()), 3);
  EXPECT_TRUE(fs::is_fifo(pipe));
  close(reader);
}

TEST_F(Files, StayWholeWithNothingBesideThemWhenAWriteFails) {
  const fs::path file = dir.write("a", "old");
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tiny{.rlim_cur = 10, .rlim_max = usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tiny);
  const std::string error = error_of([&] { replace_file(file, std::string(100, 'x')); });
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);

  EXPECT_SAYS(error, "cannot write the file");
  EXPECT_EQ(test::read_text(file), "old");
  EXPECT_EQ(entries(), 1);
}

TEST_F(Files, AreNotWrittenOverAFolderOrIntoAMissingOne) {
  EXPECT_SAYS(error_of([&] { replace_file(dir.path(), "x"); }), "it is a folder");
  EXPECT_SAYS(error_of([&] { replace_file(dir / "no/a", "x"); }), "its folder does not exist");
}

TEST_F(Files, ThatAreWriteProtectedAreNotReplaced) {
  if (geteuid() == 0) GTEST_SKIP() << "root may write to any file";
  const fs::path file = dir.write("a", "old");
  fs::permissions(file, fs::perms::owner_read);
  EXPECT_SAYS(error_of([&] { replace_file(file, "new"); }), "permission denied");
  EXPECT_EQ(test::read_text(file), "old");
}

TEST(NearestName, IsFoundForSlipsButNotForStrangers) {
  const Names names{"radius", "height", "climb", "slope"};
  EXPECT_EQ(nearest_name("raduis", names), "radius");
  EXPECT_EQ(nearest_name("HEIGHT", names), "height");
  EXPECT_EQ(nearest_name("max_walkable_slope", names), "slope");
  EXPECT_EQ(nearest_name("colour", names), std::nullopt);
}

}  // namespace
}  // namespace navkiln
