// Holds the manual to the product. docs/architecture.md says how a page marks its examples.
#include <gmock/gmock.h>

#include <fstream>

#include "examples.hpp"
#include "reference.hpp"
#include "support/shell.hpp"

namespace navkiln::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

// The commands of these install and measure. tests/package/ follows the tutorials.
bool has_examples_to_try(const Page& page) {
  if (page.name().starts_with("python") && !has_python()) return false;
  return page.name() != "install" && page.name() != "performance" &&
         page.name() != "writing-a-plugin" && page.name() != "writing-a-planner";
}

void report(const Faults& faults) {
  for (const std::string& fault : faults) ADD_FAILURE() << fault;
}

// A plugin is left out of a build that lacks its library.
bool has_every_plugin(const nlohmann::json& plugins) {
  std::size_t folders = 0;
  for (const auto& stage : fs::directory_iterator(source_dir() / "plugins")) {
    if (!stage.is_directory() || stage.path().filename() == "shared") continue;
    for (const auto& plugin : fs::directory_iterator(stage)) folders += plugin.is_directory();
  }
  return plugins.size() >= folders;
}

using Manual = Shell;

TEST_F(Manual, ReferenceIsWhatTheSchemasGive) {
  ASSERT_EQ(run("NAVKILN_PLUGIN_PATH= navkiln plugins --json"), 0) << output;
  const nlohmann::json plugins = nlohmann::json::parse(output)["plugins"];
  if (!has_every_plugin(plugins)) GTEST_SKIP() << "some plugins are left out of this build";
  const fs::path file = source_dir() / "docs/reference.md";
  const std::string page = reference_page(plugins);
  if (is_updating_docs()) std::ofstream(file) << page;
  EXPECT_EQ(read_text(file), page) << "run NAVKILN_UPDATE_DOCS=1 ./dev test -R Manual";
}

TEST_F(Manual, CommandsAndProgramsDoWhatThePagesSay) {
  for (const Page& page : manual()) {
    if (has_examples_to_try(page)) report(failed_commands(page));
  }
}

TEST_F(Manual, ConfigsStudiesAndEditsAreSound) {
  for (const Page& page : manual()) {
    if (has_examples_to_try(page)) report(unsound_data(page));
  }
}

TEST_F(Manual, LinksResolve) {
  for (const Page& page : manual()) report(broken_links(page));
}

TEST_F(Manual, ReadmeListsEveryPageAndEveryPictureIsShown) {
  std::set<fs::path> linked;
  for (const Page& page : manual()) {
    for (const auto& [where, target] : page.links) {
      if (page.name() != "README" && target.ends_with(".md")) continue;
      linked.insert(page.file.parent_path() / target);
    }
  }
  for (const auto& entry : fs::recursive_directory_iterator(source_dir() / "docs")) {
    EXPECT_TRUE(entry.is_directory() || linked.contains(entry.path())) << entry.path();
  }
}

TEST_F(Manual, ArchitectureLeadsIntoEveryPluginsFolder) {
  const std::string page = read_text(source_dir() / "docs/architecture.md");
  for (const auto& stage : fs::directory_iterator(source_dir() / "plugins")) {
    if (!stage.is_directory()) continue;
    for (const auto& plugin : fs::directory_iterator(stage)) {
      EXPECT_THAT(page,
                  HasSubstr("](../" + plugin.path().lexically_relative(source_dir()).string()));
    }
  }
}

TEST_F(Manual, LinksResolveOnceItIsInstalled) {
  ASSERT_NO_FATAL_FAILURE(install_and_move());
  std::size_t pages = 0;
  for (const auto& entry : fs::recursive_directory_iterator(bin.parent_path())) {
    if (entry.path().extension() != ".md") continue;
    report(broken_links(Page(entry.path())));
    ++pages;
  }
  EXPECT_GE(pages, manual().size());
}

class WrongPage : public testing::Test {
 protected:
  Page page(const std::string& text) { return Page(dir_.write("page.md", text)); }
  Page page(const std::string& language, const std::string& block, const std::string& rest = {}) {
    return page("```" + language + "\n" + block + "\n```\n" + rest);
  }

 private:
  ScratchDir dir_;
};

TEST_F(WrongPage, IsCaughtByItsLinks) {
  EXPECT_THAT(broken_links(page("# A `b`/c\n# A bc\n[1](#a-bc) [2](page.md#a-bc-1)\n"
                                "[3](gone.md)\n[4](page.md#a-bc-2)\n")),
              ElementsAre(StartsWith("page.md:4"), StartsWith("page.md:5")));
}

TEST_F(WrongPage, IsCaughtByItsData) {
  for (const auto& [language, block, fault] : {
           std::tuple("toml", "agent.raduis = 1", "raduis"),
           {"toml", "levels = ['configs/sample.obj']\nmatrix.'merge.use' = ['best']", "best"},
           {"json", R"([{"add": "crate", "cube": {}}])", "cube"},
           {"json", R"({"vertices": [[0, 0, 0]], "indices": [0, 1, 2]})", "example.json"},
           {"json", R"({"status": ok})", "parse error"},
           {"csv", "1,2,3,4,5", "example.csv"},
           {"shell", "true", "shell"},
       }) {
    EXPECT_THAT(unsound_data(page(language, block)), ElementsAre(HasSubstr(fault))) << block;
  }
}

TEST_F(WrongPage, IsCaughtByItsCommands) {
  const std::string request = "navkiln serve sample.navkiln &\ncurl http://127.0.0.1:8080/v1/mops";
  for (const auto& [language, block, rest, fault] : {
           std::tuple("sh", "navkiln info gone.navkiln | cat\ntrue", "", "gone.navkiln"),
           {"sh", request.c_str(), "", "404"},
           {"sh", "echo 12 apples", "It prints:\n```text\n... pears\n```\n", "something else"},
           {"sh", "touch a.png", "![](images/page/b.png)", "b.png"},
           {"cpp", "int main() {}", "", "page_1"},
       }) {
    EXPECT_THAT(failed_commands(page(language, block, rest)), ElementsAre(HasSubstr(fault)));
  }
}

TEST_F(WrongPage, IsCaughtByItsPython) {
  if (!has_python()) GTEST_SKIP() << "this build has no Python package";
  EXPECT_THAT(failed_commands(page("python", "import navkiln", "```python\nnavkiln.fly\n```\n")),
              ElementsAre(HasSubstr("no attribute 'fly'")));
}

}  // namespace
}  // namespace navkiln::test
