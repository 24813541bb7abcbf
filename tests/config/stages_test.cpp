#include <gtest/gtest.h>

#include <navkiln/plugins.hpp>
#include <navkiln/stages/filter.hpp>
#include <navkiln/stages/partition.hpp>
#include <navkiln/stages/planner.hpp>
#include <navkiln/stages/region_builder.hpp>
#include <navkiln/stages/smoother.hpp>

#include "settings.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace navkiln {
namespace {

using Texts = std::vector<std::string>;
using test::error_of;

// A planner with a parameter of every type, which shows what it was created with.
struct Spy final : Planner {
  static PluginInfo describe() {
    return {.name = "spy",
            .parameters = {{.name = "flag", .default_value = false},
                           {.name = "count", .default_value = std::int64_t{3}, .min = 1, .max = 9},
                           {.name = "weight", .default_value = 1.5, .min = 1},
                           {.name = "mode", .default_value = "near", .choices = {"near", "far"}},
                           {.name = "tags", .default_value = Texts{}},
                           {.name = "spots", .default_value = std::vector<Vec3>{}},
                           {.name = "table", .default_value = InputFile{}}}};
  }
  explicit Spy(Parameters given) : parameters(std::move(given)) {}
  std::unique_ptr<PreparedPlanner> prepare(const PrepareRequest& /*request*/,
                                           Context& /*context*/) const override {
    return nullptr;
  }
  Parameters parameters;
};

struct HouseReader final : Reader {
  static PluginInfo describe() { return {.name = "house", .extensions = {"lvl"}}; }
  [[nodiscard]] bool probe(const ReadRequest& request) const override {
    return request.content.starts_with("HOUSE");
  }
  Scene read(const ReadRequest& /*request*/, Context& /*context*/) const override { return {}; }
};

// A plugin that is only ever asked what it can do.
template <class StageType, Capability Ability>
struct Able final : Stage {
  static constexpr const char* stage = StageType::stage;
  static constexpr std::uint32_t revision = StageType::revision;
  static PluginInfo describe() { return {.name = "able", .capabilities = {Ability}}; }
};

Parameters parameters_of(const Settings& settings) {
  return dynamic_cast<const Spy&>(*settings.create<Planner>().object).parameters;
}

template <class StageType>
Texts names_in(const Settings& settings) {
  Texts names;
  for (const auto& loaded : settings.create_all<StageType>()) names.push_back(loaded.info.name);
  return names;
}

class Stages : public testing::Test {
 protected:
  void SetUp() override { config.add_plugin<Spy>().add_plugin<HouseReader>(); }

  Settings load(const std::string& toml) {
    return Settings(config.load(dir.write("town.toml", toml).string()));
  }
  std::string refusal_of(const std::string& assignment) {
    return error_of([&] { Config(config).set(assignment).check(); });
  }
  Settings open_mesh(const std::string& stored) { return {MeshSet{.config = stored}, config}; }

  test::ScratchDir dir;
  Config config;
};

TEST_F(Stages, RunTheirDefaultsUnlessUseNamesOthers) {
  EXPECT_EQ(names_in<Filter>(Settings(config)), (Texts{"steps", "ledges", "headroom", "solids"}));
  EXPECT_EQ(names_in<Filter>(Settings(config.set("filters.use=headroom,steps"))),
            (Texts{"headroom", "steps"}));
  EXPECT_EQ(names_in<Filter>(Settings(config.set("filters.use=[]"))), Texts{});
}

TEST_F(Stages, GetParametersOfEveryTypeWithDefaultsFilledIn) {
  dir.write("costs.csv", "1,2");
  const Parameters given = parameters_of(load(R"(
    input.up = "z"
    planner.use = "spy"
    planner.spy = {flag = true, weight = 2, tags = "a", spots = [[1, 2, 3]], table = "costs.csv"})"));
  EXPECT_TRUE(given.flag("flag"));
  EXPECT_EQ(given.integer("count"), 3);
  EXPECT_EQ(given.number("weight"), 2);
  EXPECT_EQ(given.text("mode"), "near");
  EXPECT_EQ(given.texts("tags"), Texts{"a"});
  EXPECT_EQ(given.points("spots"), (std::vector{Vec3{1, 3, -2}}));
  EXPECT_EQ(given.file("table").content, "1,2");
}

TEST_F(Stages, CheckTheParametersOfPluginsThatAreNotInUse) {
  EXPECT_SAYS(refusal_of("planner.spy.wieght=2"),
              "planner.spy has no parameter \"wieght\"\n"
              "did you mean \"weight\"? `navkiln plugins planner/spy` lists them all");
  EXPECT_SAYS(refusal_of("planner.spy.count=10"), "a whole number from 1 to 9, not 10");
  EXPECT_SAYS(refusal_of("planner.spy.weight=nan"), "a number of 1 or more, not nan");
  EXPECT_SAYS(refusal_of("planner.spy.weight=inf"), "finite");
  EXPECT_SAYS(refusal_of("planner.spy.mode=fra"), "did you mean \"far\"?");
  EXPECT_SAYS(refusal_of("planner.spy.spots=[[1,2]]"), "spots[0] must be a list of 3 numbers");
  EXPECT_SAYS(refusal_of("planner.spy.table=gone.csv"), "gone.csv: cannot read the file");
}

TEST_F(Stages, RefuseUnknownPluginsAndMisplacedKeys) {
  EXPECT_SAYS(refusal_of("planner.use=spi"), "--set planner.use=spi: there is no planner plugin");
  EXPECT_SAYS(refusal_of("planner.spi.flag=true"), "did you mean \"spy\"?");
  EXPECT_SAYS(refusal_of("planner.use=['spy']"), "planner.use must be a text");
  EXPECT_SAYS(refusal_of("planner=spy"), "planner.use");
  EXPECT_SAYS(refusal_of("planner.uses=spy"), "did you mean \"use\"?");
  config.set("planner.use=spy");
  EXPECT_SAYS(refusal_of("planner.weight=2"), "did you mean \"planner.spy.weight\"?");
}

TEST_F(Stages, TakeAPathFromTheConfigsFolderAndStoreOnlyTheName) {
  dir.write("libs/v2.so", test::read_text(test::build_dir() / "tests/fixtures/fixture.so"));
  const Settings settings = load("filters.use = ['libs/v2.so']\nfilters.fixture.fault = 'none'");
  EXPECT_EQ(names_in<Filter>(settings), Texts{"fixture"});
  EXPECT_SAYS(settings.to_toml(), "[filters]\nuse = [\"fixture\"]\n[filters.fixture]\n");
  EXPECT_EQ(settings.to_toml().find("v2.so"), std::string::npos);
}

TEST_F(Stages, TreatIslandsAsPassesIslands) {
  config.set("islands.min_area=1").set("passes.islands.min_area=2");
  EXPECT_SAYS(Settings(config).to_toml(), "[islands]\nmin_area = 2.0\n");
  EXPECT_SAYS(Settings(config.set("islands.min_area=3")).to_toml(), "min_area = 3.0\n");
}

TEST_F(Stages, ThatCannotWorkTogetherAreRefusedWithOnesThatCan) {
  config.add_plugin<Able<RegionBuilder, Capability::makes_overlap>>().set("regions.use=able");
  config.add_plugin<Able<Partition, Capability::takes_overlap>>();
  const std::string refusal = error_of([&] { Settings(config).check_combination(); });
  EXPECT_SAYS(refusal, "set partition.use to able");
  EXPECT_SAYS(refusal, "watershed");
  EXPECT_NO_THROW(Settings(config.set("partition.use=able")).check_combination());
}

TEST_F(Stages, PickAReaderByUseThenExtensionThenContent) {
  const auto reader = [&](const std::string& path, std::string_view content) {
    return Settings(config).reader_for({path, content}).info.name;
  };
  EXPECT_EQ(reader("TOWN.OBJ", "HOUSE"), "obj");
  EXPECT_EQ(reader("town.lvl", ""), "house");
  EXPECT_EQ(reader("town.dat", "HOUSE"), "house");
  EXPECT_SAYS(error_of([&] { reader("town.dat", "?"); }), "town.dat: no reader knows");
  config.set("reader.use=house");
  EXPECT_EQ(reader("town.obj", ""), "house");
}

TEST_F(Stages, PickAWriterByExtension) {
  EXPECT_EQ(Settings(config).writer_for("a.SVG").info.name, "svg");
  const std::string refusal = error_of([&] { return Settings(config).writer_for("a.doc"); });
  EXPECT_SAYS(refusal, "no writer makes .doc files");
  EXPECT_SAYS(refusal, ".png");
}

TEST_F(Stages, AreListedInThePipelinesOrder) {
  const PluginList all = list_plugins({}, config);
  EXPECT_EQ(all.plugins.front().stage, "reader");
  EXPECT_EQ(all.plugins.back().stage, "writer");
  EXPECT_EQ(all.warnings, Texts{});
  EXPECT_TRUE(list_plugins("planner/astar", config).plugins.at(0).is_default);
  EXPECT_FALSE(list_plugins("planner/spy", config).plugins.at(0).is_default);
  EXPECT_SAYS(error_of([] { list_plugins("filter"); }), "did you mean \"filters\"?");
  EXPECT_SAYS(error_of([] { list_plugins("astar"); }), "did you mean \"planner/astar\"?");
}

using StoredConfig = Stages;

TEST_F(StoredConfig, KeepsAgentsCostsPlannerAndSmootherUnderTheUsersConfig) {
  config.set("planner.spy.count=5").set("costs.road=2");
  const Settings settings = open_mesh(R"(
    agent.radius = 0.7
    costs = {mud = 3, road = 0.5}
    smoother.use = "funnel"
    planner = {use = "spy", spy = {count = 4, weight = 2}})");
  EXPECT_EQ(settings.agents[0].radius, 0.7);
  EXPECT_EQ(settings.costs, (std::map<std::string, double>{{"mud", 3}, {"road", 2}}));
  EXPECT_EQ(names_in<Smoother>(settings), Texts{"funnel"});
  EXPECT_EQ(parameters_of(settings).integer("count"), 5);
  EXPECT_EQ(parameters_of(settings).number("weight"), 2);
}

TEST_F(StoredConfig, IsReadWithoutItsVolumesAndLinks) {
  const Settings settings = open_mesh(
      "[[volumes]]\nnot even TOML\n[costs]\nmud = 3\n\n[[links]]\nnor this\n[agent]\nradius = 0.7");
  EXPECT_EQ(settings.costs, (std::map<std::string, double>{{"mud", 3}}));
  EXPECT_EQ(settings.agents.at(0).radius, 0.7);
}

TEST_F(StoredConfig, IsOtherwiseARecordThatIsNeverChecked) {
  const Settings settings = open_mesh(
      "regions.use = 'gone'\nfuture.key = 1\nquery.snap = [9, 9]\nplanner.gone.depth = 1");
  EXPECT_EQ(settings.snap.across, 2);
  EXPECT_EQ(settings.warnings, Texts{});
  EXPECT_EQ(names_in<Planner>(open_mesh("")), Texts{"astar"});

  config.set("regions.use=gone");
  EXPECT_SAYS(error_of([&] { open_mesh(""); }), "there is no regions plugin \"gone\"");
}

TEST_F(StoredConfig, FallsBackWithAWarningForAMissingPluginOrAPath) {
  const auto library = test::build_dir() / "lib/navkiln/plugins/smoother/funnel.so";
  for (const std::string& use : {std::string("gone"), library.string()}) {
    const Settings settings = open_mesh("smoother.use = '" + use + "'");
    EXPECT_EQ(names_in<Smoother>(settings), Texts{"shortcut"});
    EXPECT_SAYS(settings.warnings.at(0), "using \"shortcut\" instead");
  }
}

TEST_F(StoredConfig, NeverReadsAFileAndSurvivesAChangedSchema) {
  const std::string file = dir.write("private.txt", "secret").string();
  const Settings settings =
      open_mesh("planner = {use = 'spy', spy = {gone = 1, count = 2, table = '" + file + "'}}");
  EXPECT_EQ(parameters_of(settings).file("table").content, "");
  EXPECT_EQ(parameters_of(settings).integer("count"), 2);
  EXPECT_EQ(settings.warnings.size(), 2);
}

TEST_F(StoredConfig, HasAFrameThatAConfigCannotContradict) {
  const MeshSet meshes{.frame = {Frame::Up::z}};
  EXPECT_EQ(Settings(meshes, config).input.frame.up, Frame::Up::z);
  EXPECT_SAYS(error_of([&] { return Settings(meshes, config.set("input.up=y")); }),
              "input.up is \"y\", but the mesh was baked with \"z\"");
}

TEST_F(StoredConfig, WarnsThatAnotherAgentSizeNeedsANewBake) {
  config.set("agent.radius=1");
  EXPECT_EQ(open_mesh("agent.radius = 1").warnings, Texts{});
  EXPECT_SAYS(open_mesh("agent.radius = 0.5").warnings.at(0), "was baked for radius 0.5");
}

}  // namespace
}  // namespace navkiln
