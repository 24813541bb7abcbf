#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <navkiln/error.hpp>
#include <navkiln/mesh_set.hpp>

#include "files.hpp"
#include "mesh_encoding.hpp"
#include "out_of_memory.hpp"
#include "validation.hpp"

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

fs::path real_folder_of(const fs::path& file) {
  std::error_code ignored;
  return fs::weakly_canonical(fs::absolute(file, ignored), ignored).parent_path();
}

// What `load` would refuse is not saved.
std::string checked_encoding(MeshSet set, const fs::path& folder) {
  for (const auto& mesh : set.meshes) {
    const std::vector<std::string> faults = validate_structure(*mesh);
    if (faults.empty()) continue;
    throw Error(fmt::format("the mesh of the agent \"{}\" could not be loaded again: {}",
                            mesh->agent.name, faults.front()),
                "mend what made it; nothing was written");
  }
  for (SourceFile& source : set.source_files) {
    if (!source.place.empty()) source.place = source.place.lexically_proximate(folder);
  }
  std::string content = encode_meshes(set);
  const Header header{.body_size = content.size(), .checksum = checksum_of(content)};
  content.insert(0, reinterpret_cast<const char*>(&header), sizeof(Header));
  return content;
}

}  // namespace

MeshSet MeshSet::load(const fs::path& file) {
  const std::string content = read_file(file, "mesh");
  const std::string_view body = checked_body(file, content);
  MeshSet set;
  try {
    set = decode_meshes(body);
  } catch (const Error& fault) {
    refuse_damaged(file, fault.what());
  } catch (const std::bad_alloc&) {
    rethrow_out_of_memory("loading the mesh " + file.string(),
                          "allow more memory: loading takes about three times the file's size");
  }
  for (SourceFile& source : set.source_files) {
    if (source.place.empty()) continue;
    source.place = (real_folder_of(file) / source.place).lexically_normal();
  }
  return set;
}

void MeshSet::save(const fs::path& file) const {
  refuse_to_replace_source(file);
  std::string content;
  try {
    content = checked_encoding(*this, real_folder_of(file));
  } catch (const Error& fault) {
    throw Error(fmt::format("{}: {}", file.string(), fault.what()));
  } catch (const std::bad_alloc&) {
    rethrow_out_of_memory("saving the mesh " + file.string(),
                          "allow more memory, or bake fewer agents to a file");
  }
  replace_file(file, content);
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
