#include <fmt/core.h>

#include <navkiln/navkiln.hpp>
#include <nlohmann/json.hpp>

#include "examples.hpp"
#include "layers.hpp"
#include "study_file.hpp"
#include "support/files.hpp"

namespace navkiln::test {
namespace {

namespace fs = std::filesystem;

void check_study(const fs::path& file) {
  const study::StudyFile study = study::read_study(file, {});
  for (const study::LevelEntry& level : study.levels) {
    for (const study::Variant& variant : study.variants) {
      Value config = study.base;
      config.merge(level.config);
      config.merge(variant.config);
      study::config_of(config, {}).check();
    }
  }
}

void check_toml(const std::string& text, const fs::path& file) {
  if (("\n" + text).find("\nlevels =") != std::string::npos) {
    check_study(file);
  } else {
    Config().load(file).check();
  }
}

void check_json(const std::string& text, const fs::path& file) {
  const auto json = nlohmann::json::parse(text);
  if (json.is_array()) parse_edits(text);
  if (json.contains("vertices")) import_file(file);
}

void check(const Block& block, const ScratchDir& dir) {
  // tests/csharp and tests/js try the blocks of their own pages.
  const std::set<std::string> others{"",      "text",  "sh",     "bash",   "c", "cpp",
                                     "cmake", "nginx", "python", "csharp", "js"};
  const fs::path file = dir.write("example." + block.language, block.text);
  if (block.language == "toml") {
    check_toml(block.text, file);
  } else if (block.language == "json") {
    check_json(block.text, file);
  } else if (block.language == "csv") {
    read_queries(file);
  } else if (!others.contains(block.language)) {
    throw Error("no test knows the language " + block.language);
  }
}

}  // namespace

Faults unsound_data(const Page& page) {
  const ScratchDir dir;
  fs::create_directory_symlink(source_dir() / "configs", dir / "configs");
  Faults faults;
  for (const Block& block : page.blocks) {
    try {
      check(block, dir);
    } catch (const std::exception& error) {
      faults.push_back(fmt::format("{}: {}", block.where, error.what()));
    }
  }
  return faults;
}

}  // namespace navkiln::test
