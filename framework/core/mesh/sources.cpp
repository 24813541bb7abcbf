// Knowing the files that a mesh was made from. They are known by name and by content, and not by
// their folders, so a mesh file tells nothing of its author's machine and is the same on each.
#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <fstream>
#include <navkiln/error.hpp>
#include <navkiln/kit/text.hpp>
#include <navkiln/mesh_set.hpp>
#include <optional>

#include "files.hpp"

namespace navkiln {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

constexpr std::size_t block_size = 1 << 16;

// Nothing for an empty file, which has nothing to lose, nor for one that is too large to have been
// read. A pipe cannot be read twice, and is not written over either.
std::optional<std::uint64_t> checksum_of_file(const fs::path& file) {
  std::error_code failure;
  const std::uintmax_t size = fs::file_size(file, failure);
  if (failure || size == 0 || size > largest_file::geometry << 20) return std::nullopt;
  std::ifstream input(file, std::ios::binary);
  if (!input) return std::nullopt;
  XXH3_state_t state{};
  XXH3_64bits_reset(&state);
  std::string block(block_size, '\0');
  while (input.read(block.data(), block_size).gcount() > 0) {
    XXH3_64bits_update(&state, block.data(), input.gcount());
  }
  return XXH3_64bits_digest(&state);
}

// Levels from Windows spell the names of their files in any case.
std::uint64_t checksum_of_name(const fs::path& file) {
  const std::string name = kit::lower_case(file.filename().string());
  return XXH3_64bits(name.data(), name.size());
}

// Where it is, or would be, with every link followed.
fs::path real_path(const fs::path& file) {
  std::error_code failure;
  const fs::path real = fs::weakly_canonical(fs::absolute(file, failure), failure);
  return failure ? file : real;
}

// The JSON of a GLB file lists an accessor for each link before it names its generator.
bool is_our_glb(std::ifstream& input, std::string text) {
  constexpr auto mark = R"("generator":"navkiln")"sv;
  while (text.find(mark) == std::string::npos) {
    text.erase(0, text.size() - std::min(text.size(), mark.size()));
    if (text.find('\0') != std::string::npos) return false;  // the binary chunk has begun
    std::string block(block_size, '\0');
    block.resize(input.read(block.data(), block_size).gcount());
    if (block.empty()) return false;
    text += block;
  }
  return true;
}

// Whether it starts as the files of the writers do whose formats can also be sources.
bool looks_like_export(const fs::path& file) {
  if (!fs::is_regular_file(status_of(file))) return false;
  std::ifstream input(file, std::ios::binary);
  std::string head(block_size, '\0');
  head.resize(input.read(head.data(), block_size).gcount());
  if (head.starts_with("glTF")) return is_our_glb(input, std::move(head));
  if (head.starts_with("\x89PNG")) return head.find("tEXtSoftware\0navkiln"sv) != std::string::npos;
  constexpr std::array starts{"# A navigation mesh from navkiln"sv, "{\n\"up\": \""sv, "TESM"sv,
                              "VAND"sv, "mesh\n"sv};
  return std::ranges::any_of(starts,
                             [&](std::string_view start) { return head.starts_with(start); });
}

bool is_known(const MeshSet& set, std::optional<std::uint64_t> checksum) {
  return checksum && std::ranges::find(set.sources, *checksum) != set.sources.end();
}

// Of what lies in the source's place, if that is another file than this. The place alone proves
// nothing, as the mesh file may have been copied to lie beside an export.
std::optional<std::uint64_t> checksum_elsewhere(const SourceFile& source, const fs::path& file) {
  std::error_code ignored;
  if (fs::equivalent(source.place, file, ignored)) return std::nullopt;
  return checksum_of_file(source.place);
}

bool has_name_of_source(const MeshSet& set, const fs::path& file) {
  const std::uint64_t name = checksum_of_name(real_path(file));
  return std::ranges::any_of(set.source_files, [&](const SourceFile& source) {
    if (source.name != name) return false;
    return !looks_like_export(file) ||
           (!source.place.empty() && !is_known(set, checksum_elsewhere(source, file)));
  });
}

bool has_content_of_source(const MeshSet& set, const fs::path& file) {
  const auto checksum = set.sources.empty() ? std::nullopt : checksum_of_file(file);
  if (!is_known(set, checksum)) return false;
  // An export can equal the file that was imported, byte for byte.
  return std::ranges::none_of(set.source_files, [&](const SourceFile& source) {
    return checksum_elsewhere(source, file) == checksum;
  });
}

template <class Item>
void add_once(std::vector<Item>& items, const Item& item) {
  if (std::ranges::find(items, item) == items.end()) items.push_back(item);
}

}  // namespace

void MeshSet::add_source(const fs::path& file) {
  if (fs::is_other(status_of(file))) return;
  if (const auto checksum = checksum_of_file(file)) add_once(sources, *checksum);
  const fs::path real = real_path(file);
  const fs::path place = looks_like_export(file) ? real : fs::path();
  for (const fs::path& spelling : {file, real}) {
    add_once(source_files, {checksum_of_name(spelling), place});
  }
}

bool MeshSet::has_source(const fs::path& file) const {
  std::error_code ignored;
  if (!fs::is_regular_file(file, ignored) || fs::is_empty(file, ignored)) return false;
  return has_name_of_source(*this, file) || has_content_of_source(*this, file);
}

void MeshSet::refuse_to_replace_source(const fs::path& file) const {
  if (!has_source(file)) return;
  throw Error(
      fmt::format("{}: cannot write the file: the mesh was made from that file{}", file.string(),
                  has_content_of_source(*this, file) ? "" : ", or from one of that name"),
      "choose another name for the output, or delete the file first");
}

}  // namespace navkiln
