#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <navkiln/error.hpp>
#include <navkiln/mesh_set.hpp>

#include "files.hpp"
#include "mesh_encoding.hpp"

namespace navkiln {
namespace {

namespace fs = std::filesystem;

constexpr std::array<char, 8> magic{'N', 'A', 'V', 'K', 'I', 'L', 'N', '\0'};

// Raised only when an older program would misread a file. It skips new fields by itself.
constexpr std::uint32_t format_version = 1;

// Little-endian. The magic and the version stay where they are in every version.
struct Header {
  std::array<char, 8> signature = magic;
  std::uint32_t version = format_version;
  std::uint32_t reserved = 0;
  std::uint64_t body_size = 0;
  std::uint64_t checksum = 0;
};
static_assert(sizeof(Header) == 32);

std::uint64_t checksum_of(std::string_view body) { return XXH3_64bits(body.data(), body.size()); }

[[noreturn]] void refuse_damaged(const fs::path& file, std::string_view fault) {
  throw Error(fmt::format("{}: the mesh file is damaged: {}", file.string(), fault),
              "copy it again, as binary, or bake the level again");
}

[[noreturn]] void refuse_foreign(const fs::path& file, std::string_view content) {
  const std::string name = file.string();
  refuse_lfs_pointer(file, content, "mesh");
  if (file.extension() == ".navkiln") {
    throw Error(name + ": this is not a navkiln mesh file, or its start is damaged",
                "make one with `navkiln bake LEVEL -o " + name + "`");
  }
  throw Error(name + ": this is not a navkiln mesh file",
              fmt::format("if it is a level, bake it first: `navkiln bake {} -o {}.navkiln`", name,
                          file.stem().string()));
}

// The body, once the header has vouched for it.
std::string_view checked_body(const fs::path& file, std::string_view content) {
  if (!std::equal(magic.begin(), magic.begin() + std::min(magic.size(), content.size()),
                  content.begin())) {
    refuse_foreign(file, content);
  }
  if (content.empty()) refuse_damaged(file, "it is empty");
  if (content.size() < sizeof(Header)) refuse_damaged(file, "it is cut short inside its header");
  Header header;
  std::memcpy(&header, content.data(), sizeof(Header));
  if (header.version > format_version) {
    throw Error(fmt::format("{}: the mesh file has format version {}, and this navkiln reads up "
                            "to version {}",
                            file.string(), header.version, format_version),
                "update navkiln, or bake the level again with this one");
  }
  if (header.version == 0 || header.reserved != 0) refuse_damaged(file, "its header is not valid");

  const std::string_view body = content.substr(sizeof(Header));
  if (body.size() != header.body_size) {
    refuse_damaged(file, fmt::format("it is {}, with {} bytes after the header instead of {}",
                                     body.size() < header.body_size ? "cut short" : "too long",
                                     body.size(), header.body_size));
  }
  if (checksum_of(body) != header.checksum) refuse_damaged(file, "its checksum does not match");
  return body;
}

}  // namespace

MeshSet MeshSet::load(const fs::path& file) {
  const std::string content = read_file(file, "mesh");
  const std::string_view body = checked_body(file, content);
  try {
    return decode_meshes(body);
  } catch (const Error& fault) {
    refuse_damaged(file, fault.what());
  }
}

void MeshSet::save(const fs::path& file) const {
  std::string content;
  try {
    content = encode_meshes(*this);
  } catch (const Error& fault) {
    throw Error(fmt::format("{}: {}", file.string(), fault.what()),
                "bake fewer agents to a file, or the level in parts");
  }
  const Header header{.body_size = content.size(), .checksum = checksum_of(content)};
  content.insert(0, reinterpret_cast<const char*>(&header), sizeof(Header));
  replace_file(file, content);
}

// A pipe cannot be read twice, and is not written over either.
void MeshSet::add_source(const fs::path& file) {
  if (fs::is_regular_file(file)) sources.push_back(checksum_of(read_file(file, "level")));
}

bool MeshSet::has_source(const fs::path& file) const {
  std::error_code ignored;
  if (sources.empty() || !fs::is_regular_file(file, ignored)) return false;
  if (fs::file_size(file, ignored) > largest_file::geometry << 20) return false;
  const std::uint64_t checksum = checksum_of(read_file(file, "output"));
  return std::find(sources.begin(), sources.end(), checksum) != sources.end();
}

const std::shared_ptr<const NavMesh>& MeshSet::mesh(const std::string& agent) const {
  std::string names;
  for (const auto& each : meshes) {
    if (each->agent.name == agent) return each;
    names += fmt::format("{}\"{}\"", names.empty() ? "" : ", ", each->agent.name);
  }
  throw Error(fmt::format("there is no mesh for the agent \"{}\"", agent),
              names.empty()
                  ? "the set is empty: bake a level first"
                  : fmt::format("choose from {}, or add [agents.{}] to the config and bake again",
                                names, agent));
}

}  // namespace navkiln
