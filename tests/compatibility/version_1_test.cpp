// What was written for, or stored with, version 1 still works. See README.md here.
#include <gtest/gtest.h>

#include <navkiln/navkiln.hpp>
#include <nlohmann/json.hpp>
#include <regex>
#include <set>
#include <sstream>

#include "support/errors.hpp"
#include "support/shell.hpp"

namespace navkiln {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using test::word;

fs::path pinned(const std::string& name) {
  return test::source_dir() / "tests/compatibility/v1" / name;
}

class Version1 : public test::Shell {
 protected:
  const fs::path built = test::build_dir() / "tests";
  const std::string mesh = word(pinned("level.navkiln"));
};

TEST_F(Version1, CppClientRuns) {
  ASSERT_EQ(run(word(built / "v1_client_cpp") + " " + word(pinned("")) + " ."), 0) << output;
}

TEST_F(Version1, CClientRuns) {
  ASSERT_EQ(run(word(built / "v1_client_c") + " game.navkiln"), 0) << output;
}

TEST_F(Version1, PluginOfEachStagePassesItsSuite) {
  dir.write("floor.tri", "0 0 0  0 0 9  9 0 0\n");
  std::size_t count = 0;
  for (const fs::directory_entry& source : fs::directory_iterator(pinned("plugins"))) {
    const std::string stage = source.path().stem();
    EXPECT_EQ(run("navkiln plugins test " + word(built / "v1" / stage / "v1.so") +
                  (stage == "reader" ? " --sample floor.tri" : "")),
              0)
        << output;
    ++count;
  }
  EXPECT_EQ(count, 15);
}

// A later export may have more fields, but it lacks none and changes none.
TEST_F(Version1, MeshFileOpensWhole) {
  for (const std::string agent : {"default", "ogre"}) {
    ASSERT_EQ(run("navkiln export " + mesh + " --check -o now.json --agent " + agent), 0) << output;
    const json then = json::parse(test::read_text(pinned("level." + agent + ".json")));
    for (const json& change : json::diff(then, json::parse(test::read_text(dir / "now.json")))) {
      EXPECT_TRUE(change["op"] == "add" && !change["path"].get<std::string>().ends_with("/-"))
          << change;
    }
  }
  const MeshSet meshes = MeshSet::load(pinned("level.navkiln"));
  EXPECT_EQ(meshes.sources.size(), 1);
  EXPECT_EQ(meshes.mesh("ogre")->agent.height, 3.5);
  EXPECT_EQ(meshes.mesh()->grid.cell, 0.25);
  EXPECT_SAYS(meshes.config, "decal*");
}

TEST_F(Version1, MeshFileKeepsItsCostsAndTakesItsEdits) {
  const MeshSet meshes = MeshSet::load(pinned("level.navkiln"));
  World world(meshes);
  const Path down = world.find_path({6, 3, 7}, {2, 0, 2});
  ASSERT_EQ(down.links.size(), 1);
  EXPECT_NEAR(down.cost, 3 * 0.5, 1e-6);
  world.apply(read_edits(pinned("edits.json")));
  EXPECT_EQ(world.find_path({2, 0, 2}, {6, 3, 7}).links.at(0).name, "rope");
}

TEST_F(Version1, PreparedFileIsUsed) {
  ASSERT_EQ(run("navkiln path " + mesh + " --require-all --queries " + word(pinned("queries.csv")) +
                " --set planner.use=hub-labels --set 'costs={wood=1,mud=1,zipline=inf}'" +
                " --prepared " + word(pinned("level.prepared"))),
            0)
      << output;
  EXPECT_EQ(output.find("warning"), std::string::npos) << output;
}

class Version1Names : public Version1 {
 protected:
  void add_flags(const std::string& command) {
    ASSERT_EQ(run("navkiln " + command + " --help"), 0) << output;
    static const std::regex option(R"((?:\n +|,)(--?[a-z][a-z-]*))");
    for (std::sregex_iterator at(output.begin(), output.end(), option), end; at != end; ++at) {
      add("flag", command, (*at)[1]);
    }
  }

  void add_plugins() {
    for (const std::string& preset : Config::presets()) add("preset", "-c", preset);
    for (const InstalledPlugin& plugin : list_plugins().plugins) {
      add("plugin", plugin.stage, plugin.info.name);
      for (const Parameter& parameter : plugin.info.parameters) {
        add("parameter", plugin.stage + "/" + plugin.info.name, parameter.name);
      }
    }
  }

  void add_routes() {
    const json api =
        json::parse(test::read_text(test::source_dir() / "framework/apps/server/openapi.json"));
    for (const auto& [path, methods] : api["paths"].items()) {
      for (const std::string method : {"get", "put", "post", "delete"}) {
        if (methods.contains(method)) add("route", method, path);
      }
    }
    for (const auto& [name, schema] : api["components"]["schemas"].items()) {
      const json fields = schema.value("properties", json::object());
      for (const auto& field : fields.items()) add("field", name, field.key());
    }
  }

  void add_columns() {
    ASSERT_EQ(run("navkiln compare " + word(pinned("study.toml")) + " -o study"), 0) << output;
    const std::string table = test::read_text(dir / "study/results.csv");
    EXPECT_SAYS(table, "yard,watershed,ok");
    EXPECT_SAYS(table, "yard,quick,ok");
    std::istringstream header(table.substr(0, table.find_first_of("\r\n")));
    for (std::string column; std::getline(header, column, ',');)
      add("column", "results.csv", column);
  }

  void add(const std::string& kind, const std::string& owner, const std::string& name) {
    names.insert(kind + " " + owner + " " + name);
  }

  std::set<std::string> names;
};

TEST_F(Version1Names, AllStillExist) {
  for (const char* command : {"bake", "import", "path", "export", "info", "plugins", "plugins new",
                              "plugins test", "compare", "serve", "view"}) {
    add_flags(command);
  }
  add_plugins();
  add_routes();
  add_columns();

  // Each line is a kind, an owner, a colon and the names.
  std::istringstream lines(test::read_text(pinned("names.txt")));
  std::size_t count = 0;
  for (std::string line; std::getline(lines, line);) {
    const std::size_t colon = line.find(':');
    std::istringstream words(line.substr(colon + 1));
    for (std::string name; words >> name; ++count) {
      name.insert(0, line.substr(0, colon) + " ");
      EXPECT_TRUE(names.contains(name)) << name << " is gone";
    }
  }
  EXPECT_GT(count, 300);
}

}  // namespace
}  // namespace navkiln
