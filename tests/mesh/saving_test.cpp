// What is saved can be loaded, and costs no other file.
#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <navkiln/export_mesh.hpp>

#include "files.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/meshes.hpp"

namespace navkiln::test {
namespace {

namespace fs = std::filesystem;

NavMesh square() { return mesh_of({rectangle(0, 0, 4, 4)}); }

TEST(Saving, AMillionLinksLoadAgain) {
  const ScratchDir dir;
  NavMesh mesh = square();
  mesh.links.resize(1'000'001);
  for (int number = 0; Link & link : mesh.links) link.name = std::to_string(++number);
  set_of(std::move(mesh)).save(dir / "a.navkiln");
  EXPECT_EQ(MeshSet::load(dir / "a.navkiln").mesh()->links.size(), 1'000'001);
}

TEST(Saving, RefusesWhatLoadingWould) {
  const ScratchDir dir;
  NavMesh mesh = square();
  mesh.links = {{.name = "twin"}, {.name = "twin"}};
  EXPECT_SAYS(error_of([&] { set_of(mesh).save(dir / "a.navkiln"); }), "no name of its own");
  EXPECT_FALSE(fs::exists(dir / "a.navkiln"));
}

TEST(Saving, SparesSourcesThatWereMissingHugeOrEdited) {
  const ScratchDir dir;
  MeshSet meshes = set_of(square());
  fs::resize_file(dir.write("huge.obj", ""), std::uintmax_t{3} << 30);
  ASSERT_EQ(mkfifo((dir / "pipe").c_str(), 0600), 0);
  dir.write("edited.obj", "first");
  for (const char* name : {"missing.obj", "huge.obj", "edited.obj", "pipe", "."}) {
    meshes.add_source(dir / name);
  }
  meshes.add_source(std::string(5000, 'a'));
  for (const char* name : {"missing.obj", "huge.obj", "edited.obj"}) {
    dir.write(name, "work");
    EXPECT_SAYS(error_of([&] { meshes.save(dir / name); }), "made from that file");
    EXPECT_SAYS(error_of([&] { export_mesh(meshes, dir / name); }), "made from that file");
    EXPECT_EQ(read_text(dir / name), "work");
  }
  EXPECT_FALSE(meshes.has_source(dir.write("other.obj", "work")));
}

TEST(Saving, ClearsAwayWhatKilledWritesLeftAndNothingElse) {
  const ScratchDir dir;
  // No process has a number above 2^22, and one has the number 1.
  const fs::path killed = dir.write(".navkiln-99999999-0.tmp", "half");
  const fs::path old = dir.write(".navkiln-1-0.tmp", "half");
  const fs::path running = dir.write(".navkiln-1-1.tmp", "half");
  const fs::path on_another_machine = dir.write(".navkiln-99999998-0.tmp", "half");
  const fs::path users = dir.write(".navkiln-99999999-notes.tmp", "mine");
  for (const fs::path& file : {old, on_another_machine, users}) {
    fs::last_write_time(file, fs::last_write_time(file) - std::chrono::hours(2));
  }
  const int lock = open(on_another_machine.c_str(), O_WRONLY);
  ASSERT_EQ(flock(lock, LOCK_EX), 0);
  replace_file(dir / "a", "new");
  close(lock);
  for (const fs::path& file : {killed, old}) EXPECT_FALSE(fs::exists(file)) << file;
  for (const fs::path& file : {running, on_another_machine, users}) {
    EXPECT_TRUE(fs::exists(file)) << file;
  }
}

}  // namespace
}  // namespace navkiln::test
