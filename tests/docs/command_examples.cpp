#include <fmt/core.h>

#include <cstdlib>
#include <sstream>

#include "examples.hpp"
#include "support/files.hpp"

namespace navkiln::test {
namespace {

namespace fs = std::filesystem;

// "..." in the pattern stands for anything.
bool matches(std::string_view line, std::string_view pattern) {
  const std::size_t gap = pattern.find("...");
  if (gap == std::string_view::npos) return line == pattern;
  if (!line.starts_with(pattern.substr(0, gap))) return false;
  for (std::size_t at = gap; at <= line.size(); ++at) {
    if (matches(line.substr(at), pattern.substr(gap + 3))) return true;
  }
  return false;
}

// Other lines may stand between them.
bool has_lines(const std::string& output, const std::string& patterns) {
  std::istringstream lines(output);
  std::istringstream wanted(patterns);
  for (std::string pattern; std::getline(wanted, pattern);) {
    std::string line;
    while (std::getline(lines, line) && !matches(line, pattern)) continue;
    if (!lines) return false;
  }
  return true;
}

// The blocks that do something, with shell commands as their text. manual_test.cmake builds the
// programs.
std::vector<Block> steps_of(const Page& page) {
  std::vector<Block> steps;
  int programs = 0;
  for (Block block : page.blocks) {
    if (block.language == "c" || block.language == "cpp") {
      block.text =
          fmt::format("'{}/tests/docs/{}_{}'\n", build_dir().string(), page.name(), ++programs);
    } else if (!block.file.empty()) {
      block.text = fmt::format("cat >'{}' <<'END'\n{}END\n", block.file, block.text);
    } else if (block.language == "python" && has_python()) {
      block.text = fmt::format("python_block <<'END'\n{}END\n", block.text);
    } else if (block.language != "sh") {
      continue;
    }
    steps.push_back(block);
  }
  return steps;
}

// Step N leaves what it printed in N.log, and N.done if it has ended. One whose output the page
// shows is judged by that, since it may show an error.
void run(const std::vector<Block>& steps, const ScratchDir& dir) {
  std::string script =
      fmt::format("source '{0}/tests/docs/prelude.sh' '{0}' '{1}' '{2}'\n", source_dir().string(),
                  build_dir().string(), NAVKILN_PYTHON_PROGRAM);
  for (std::size_t i = 0; i < steps.size(); ++i) {
    script += fmt::format("{{\n{0}}} >{1}.log 2>&1{2}\ntouch {1}.done\n", steps[i].text, i,
                          steps[i].printed.empty() ? "" : " || true");
  }
  dir.write("script", script);
  // NOLINTNEXTLINE(bugprone-command-processor): the test types the commands that a reader would
  std::ignore = std::system(fmt::format("cd '{}' && bash script", dir.path().string()).c_str());
}

Faults missing_pictures(const Page& page, const ScratchDir& dir) {
  const std::string folder = "images/" + page.name() + "/";
  Faults faults;
  for (const auto& [where, target] : page.links) {
    if (!target.starts_with(folder)) continue;
    const fs::path made = dir / target.substr(folder.size());
    if (!fs::exists(made)) {
      faults.push_back(fmt::format("{}: no command of the page makes {}", where, target));
    } else if (is_updating_docs()) {
      const fs::path kept = page.file.parent_path() / target;
      fs::create_directories(kept.parent_path());
      fs::copy_file(made, kept, fs::copy_options::overwrite_existing);
    }
  }
  return faults;
}

}  // namespace

bool has_python() { return !std::string_view(NAVKILN_PYTHON_PROGRAM).empty(); }

Faults failed_commands(const Page& page) {
  const std::vector<Block> steps = steps_of(page);
  const ScratchDir dir;
  if (!steps.empty()) run(steps, dir);
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const fs::path log = dir / fmt::format("{}.log", i);
    const std::string output = fs::exists(log) ? read_text(log) : "";
    if (!fs::exists(dir / fmt::format("{}.done", i))) {
      return {fmt::format("{}: it fails, and prints:\n{}", steps[i].where, output)};
    }
    if (!has_lines(output, steps[i].printed)) {
      return {fmt::format("{}: it prints something else:\n{}", steps[i].where, output)};
    }
  }
  return missing_pictures(page, dir);
}

}  // namespace navkiln::test
