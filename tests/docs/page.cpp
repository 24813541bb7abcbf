#include "page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include "support/files.hpp"

namespace navkiln::test {
namespace {

namespace fs = std::filesystem;

// As GitHub names it.
void add_anchor(const std::string& heading, std::set<std::string>& anchors) {
  std::string anchor;
  for (const unsigned char letter : heading.substr(heading.find(' ') + 1)) {
    if (letter == ' ') anchor += '-';
    if (std::isalnum(letter) != 0 || letter == '-' || letter == '_') {
      anchor += static_cast<char>(std::tolower(letter));
    }
  }
  std::string unique = anchor;
  for (int copy = 1; !anchors.insert(unique).second; ++copy) {
    unique = anchor + "-" + std::to_string(copy);
  }
}

void add_links(const std::string& line, const std::string& where, std::vector<PageLink>& links) {
  for (std::size_t at = 0; (at = line.find("](", at)) != std::string::npos;) {
    at += 2;
    const std::string target = line.substr(at, line.find(')', at) - at);
    if (target.find("://") == std::string::npos) links.push_back({where, target});
  }
}

// The FILE of a line that ends with "`FILE`:".
std::string file_named_by(const std::string& lead) {
  if (!lead.ends_with("`:")) return {};
  const std::string before = lead.substr(0, lead.size() - 2);
  const std::string name = before.substr(before.rfind('`') + 1);
  return fs::path(name).has_extension() ? name : "";
}

}  // namespace

Page::Page(const fs::path& path) : file(path) {
  std::istringstream lines(read_text(path));
  std::string lead;
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    const std::string where = path.filename().string() + ":" + std::to_string(++number);
    if (!line.starts_with("```")) {
      if (line.starts_with('#')) add_anchor(line, anchors);
      add_links(line, where, links);
      if (!line.empty()) lead = line;
      continue;
    }
    Block block{.where = where, .language = line.substr(3), .file = file_named_by(lead)};
    for (++number; std::getline(lines, line) && line != "```"; ++number) block.text += line + "\n";
    if (lead.ends_with("prints:") && !blocks.empty()) {
      blocks.back().printed = block.text;
    } else {
      blocks.push_back(block);
    }
    lead.clear();
  }
}

std::vector<Page> manual() {
  std::vector<Page> pages;
  for (const fs::path& file : fs::directory_iterator(source_dir() / "docs")) {
    if (file.extension() == ".md") pages.emplace_back(file);
  }
  std::ranges::sort(pages, {}, &Page::file);
  pages.emplace(pages.begin(), source_dir() / "README.md");
  return pages;
}

Faults broken_links(const Page& page) {
  Faults faults;
  for (const auto& [where, target] : page.links) {
    const std::size_t mark = target.find('#');
    const fs::path file = mark == 0 ? page.file : page.file.parent_path() / target.substr(0, mark);
    const bool resolves =
        fs::exists(file) &&
        (mark == std::string::npos || Page(file).anchors.contains(target.substr(mark + 1)));
    if (!resolves) faults.push_back(fmt::format("{}: there is no {}", where, target));
  }
  return faults;
}

bool is_updating_docs() { return std::getenv("NAVKILN_UPDATE_DOCS") != nullptr; }

}  // namespace navkiln::test
