#include "prepared_file.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <array>
#include <cstring>
#include <navkiln/error.hpp>

#include "files.hpp"
#include "mesh_encoding.hpp"

namespace navkiln {
namespace {

// The last letter counts the layouts of the header.
constexpr std::array<char, 8> magic{'N', 'K', 'P', 'R', 'E', 'P', '\0', '1'};

struct Header {
  std::array<char, 8> signature = magic;
  std::uint64_t checksum = 0;  // of all that follows it
  std::uint64_t mesh = 0;
  std::uint64_t planner = 0;
  std::uint64_t settings = 0;
};
constexpr std::size_t checked_from = offsetof(Header, mesh);

std::uint64_t hash_of(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

// The mesh counts as a file holds it, since the hash that users see ignores how it is numbered.
Header header_for(const PreparedFor& purpose) {
  const std::shared_ptr<const NavMesh> borrowed(std::shared_ptr<void>(), &purpose.mesh);
  return {.mesh = hash_of(encode_meshes({.meshes = {borrowed}})),
          .planner = hash_of(purpose.planner),
          .settings = hash_of(purpose.settings)};
}

}  // namespace

void write_prepared(const std::filesystem::path& file, const PreparedFor& purpose,
                    std::string_view bytes) {
  const Header header = header_for(purpose);
  std::string content(reinterpret_cast<const char*>(&header), sizeof(Header));
  content += bytes;
  const std::uint64_t checksum = hash_of(std::string_view(content).substr(checked_from));
  std::memcpy(content.data() + offsetof(Header, checksum), &checksum, sizeof(checksum));
  replace_file(file, content);
}

std::string read_prepared(const std::filesystem::path& file, const PreparedFor& purpose) {
  const auto require = [&](bool holds, const std::string& fault) {
    if (holds) return;
    throw Error(fmt::format("{}: {}", file.string(), fault),
                "make it with `navkiln export MESH -o FILE.prepared`, with the same agent, edits "
                "and planner settings");
  };
  std::string content = read_file(file, "prepared data", largest_file::prepared);
  require(content.starts_with(std::string_view(magic.data(), magic.size())),
          "this is not a file of prepared data");
  require(content.size() >= sizeof(Header), "the prepared data is cut short");
  Header found;
  std::memcpy(&found, content.data(), sizeof(Header));
  require(found.checksum == hash_of(std::string_view(content).substr(checked_from)),
          "the prepared data is damaged or cut short");

  const Header wanted = header_for(purpose);
  require(found.planner == wanted.planner,
          fmt::format("the data was prepared by another planner than \"{}\"", purpose.planner));
  if (content.size() == sizeof(Header)) return {};  // nothing was saved, so nothing can be stale
  require(found.mesh == wanted.mesh, "the data was prepared for another mesh");
  require(found.settings == wanted.settings, "the data was prepared with other settings");
  content.erase(0, sizeof(Header));
  return content;
}

}  // namespace navkiln
