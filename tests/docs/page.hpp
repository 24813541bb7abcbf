#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

// The manual's pages, read as far as its tests need.
namespace navkiln::test {

// What a check finds wrong, each with its place.
using Faults = std::vector<std::string>;

struct Block {
  std::string where;
  std::string language;
  std::string text;
  std::string file;     // that the page says to save it as
  std::string printed;  // the lines that the page says it prints
};

struct PageLink {
  std::string where;
  std::string target;
};

struct Page {
  explicit Page(const std::filesystem::path& path);

  [[nodiscard]] std::string name() const { return file.stem(); }

  std::filesystem::path file;
  std::vector<Block> blocks;
  std::vector<PageLink> links;  // relative ones, pictures included
  std::set<std::string> anchors;
};

// The README, and then the pages under docs/.
std::vector<Page> manual();

// The links that lead to no file, or to no heading in it.
Faults broken_links(const Page& page);

// Whether NAVKILN_UPDATE_DOCS asks for what is generated to be written anew.
bool is_updating_docs();

}  // namespace navkiln::test
