#include "catalog.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <navkiln/stages/filter.hpp>

#include "support/errors.hpp"
#include "support/files.hpp"

namespace navkiln {
namespace {

namespace fs = std::filesystem;
using test::error_of;

fs::path fixture(const std::string& name) {
  return test::build_dir() / "tests/fixtures" / (name + ".so");
}

// A filter's descriptor, with the schema that a test has put in `schema`.
PluginInfo schema;
PluginDescriptor descriptor() {
  return {.size = sizeof(PluginDescriptor),
          .stage = Filter::stage,
          .revision = Filter::revision,
          .toolchain = toolchain_fingerprint,
          .describe = [] { return schema; },
          .create = [](const Parameters&) { return std::make_unique<Stage>(); }};
}

std::string refusal_of(const PluginDescriptor& unfit) {
  return error_of([&] { Catalog().add(unfit); });
}

class Plugins : public testing::Test {
 protected:
  void SetUp() override { schema = {.name = "fixture"}; }
  void TearDown() override {
    unsetenv("NAVKILN_PLUGIN_PATH");
    fs::current_path(working_folder);
  }

  fs::path install(const std::string& place, const std::string& library = "fixture") const {
    return dir.write(place, test::read_text(fixture(library)));
  }
  [[nodiscard]] fs::path found_file() const { return catalog.get("filters", "fixture").file(); }

  fs::path working_folder = fs::current_path();
  test::ScratchDir dir;
  Catalog catalog;
};

TEST_F(Plugins, BesideTheLibraryAreFoundUnasked) {
  EXPECT_TRUE(fs::equivalent(catalog.get("planner", "astar").file(),
                             test::build_dir() / "lib/navkiln/plugins/planner/astar.so"));
}

TEST_F(Plugins, ComeFromTheProgramThenAddedFoldersThenTheEnvironment) {
  const fs::path on_path = install("path/filters/fixture.so");
  setenv("NAVKILN_PLUGIN_PATH", ((dir / "missing:").string() + (dir / "path").string()).c_str(), 1);
  EXPECT_EQ(found_file(), on_path);

  const fs::path flat = install("added/fixture.so");
  catalog.add_dir(dir / "added");
  EXPECT_EQ(found_file(), flat);

  catalog.add(descriptor());
  EXPECT_EQ(found_file(), "");
}

TEST_F(Plugins, AreNotTakenFromTheWorkingFolderForAnEmptyPathEntry) {
  install("fixture.so");
  install("filters/fixture.so");
  fs::current_path(dir.path());
  setenv("NAVKILN_PLUGIN_PATH", "::", 1);
  EXPECT_FALSE(catalog.find("filters", "fixture"));
}

TEST_F(Plugins, CannotBeReachedByANameThatIsAPath) {
  install("fixture.so");
  fs::create_directory(dir / "plugins");
  catalog.add_dir(dir / "plugins");
  EXPECT_FALSE(catalog.find("filters", "../fixture"));
}

TEST_F(Plugins, ThatAreUnfitOnlyWarnInAListing) {
  install("filters/fixture.so");
  install("filters/future.so", "future");
  catalog.add_dir(dir.path());
  Names warnings;
  Names listed;
  for (const auto& plugin : catalog.all("filters", warnings)) listed.push_back(plugin.info().name);
  EXPECT_TRUE(contains(listed, "fixture"));
  ASSERT_EQ(warnings.size(), 1);
  EXPECT_SAYS(warnings[0], "future.so");
}

TEST_F(Plugins, ThatAreUnknownGetTheNearestNameOrTheirRealStage) {
  EXPECT_SAYS(error_of([&] { return catalog.get("planner", "a-star"); }),
              "there is no planner plugin \"a-star\"\ndid you mean \"astar\"?");
  EXPECT_SAYS(error_of([&] { return catalog.get("smoother", "astar"); }),
              "belongs to the stage \"planner\"");
}

TEST_F(Plugins, OfAnotherStageAreRefusedButHideNothing) {
  install("merge/fixture.so");
  install("fixture.so");
  install("astar.so");
  catalog.add_dir(dir.path());
  EXPECT_SAYS(error_of([&] { return catalog.get("merge", "fixture"); }),
              "for the stage \"filters\", not \"merge\"");
  EXPECT_SAYS(error_of([&] { return catalog.get("detail", "fixture"); }),
              "for the stage \"filters\", not \"detail\"");
  EXPECT_EQ(catalog.get("planner", "astar").label(), "planner/astar");
}

TEST_F(Plugins, UnderAnotherFileNameAreRefused) {
  install("filters/copy.so");
  catalog.add_dir(dir.path());
  EXPECT_SAYS(error_of([&] { return catalog.get("filters", "copy"); }), "calls itself \"fixture\"");
}

TEST_F(Plugins, ThatAreNoneAreRefusedWithTheReason) {
  const auto refusal = [](const fs::path& file) {
    return error_of([&] { VettedPlugin::load(file); });
  };
  const std::string whole = test::read_text(fixture("fixture"));
  EXPECT_SAYS(refusal(fixture("no-entry")), "no-entry.so: this library is not a navkiln plugin");
  EXPECT_SAYS(refusal(dir.write("text.so", std::string(200, 'x'))), "invalid ELF header");
  EXPECT_SAYS(refusal(dir.write("half.so", whole.substr(0, whole.size() / 4))), "cut short");
  EXPECT_SAYS(refusal(dir / "gone.so"), "there is no such file");
  EXPECT_SAYS(error_of([&] { catalog.add_dir(dir / "gone"); }), "there is no such folder");
}

TEST_F(Plugins, OfAnotherRevisionAreRefusedWithBothNumbers) {
  EXPECT_SAYS(error_of([] { VettedPlugin::load(fixture("future")); }),
              "revision 99 of the filters interface, but this navkiln has revision " +
                  std::to_string(Filter::revision) + "\nrebuild");
}

TEST_F(Plugins, WithAMismatchInAPlainFieldAreRefusedBeforeAnyCall) {
  PluginDescriptor fit = descriptor();
  fit.describe = []() -> PluginInfo { std::abort(); };

  PluginDescriptor unfit = fit;
  unfit.size = 8;
  EXPECT_SAYS(refusal_of(unfit), "has 8 bytes, but this navkiln's has " + std::to_string(fit.size));
  unfit = fit;
  unfit.stage = "teleporter";
  EXPECT_SAYS(refusal_of(unfit), "\"teleporter\", but this navkiln has only reader");
  unfit = fit;
  unfit.types_revision = 99;
  EXPECT_SAYS(refusal_of(unfit), "revision 99 of the types that stages share");
  unfit = fit;
  unfit.toolchain = "other";
  EXPECT_SAYS(refusal_of(unfit),
              std::string("\"other\", but this navkiln with \"") + toolchain_fingerprint);
  unfit = fit;
  unfit.create = nullptr;
  EXPECT_SAYS(refusal_of(unfit), "empty field");
}

TEST_F(Plugins, WithASchemaThatMakesNoSenseAreRefused) {
  const auto refusal = [](const PluginInfo& info) {
    schema = info;
    return refusal_of(descriptor());
  };
  EXPECT_SAYS(refusal({.name = "My Filter"}), "cannot be a plugin's name");
  EXPECT_SAYS(refusal({.name = "a", .extensions = {".obj"}}), "without the dot");
  EXPECT_SAYS(refusal({.name = "a", .parameters = {{.name = "b"}, {.name = "b"}}}), "twice");
  EXPECT_SAYS(refusal({.name = "a", .parameters = {{.name = "b", .default_value = 2.0, .max = 1}}}),
              "outside its range");
  EXPECT_SAYS(
      refusal({.name = "a", .parameters = {{.name = "b", .default_value = "c", .choices = {"d"}}}}),
      "none of its choices");
}

TEST_F(Plugins, ThatThrowWhenCreatedAreBlamed) {
  const VettedPlugin plugin = VettedPlugin::load(fixture("fixture"));
  const auto create = [&] { return plugin.create({{{"fault", "throw"}}}); };
  EXPECT_THROW(create(), PluginError);
  EXPECT_SAYS(error_of(create), "filters/fixture failed: as it was told");
}

}  // namespace
}  // namespace navkiln
