#include "file_header.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "files.hpp"

namespace navkiln {
namespace {

constexpr std::array<char, 8> magic{'N', 'A', 'V', 'K', 'I', 'L', 'N', '\0'};

// Raised only when an older program would misread a file. It skips new fields and blocks by itself.
constexpr std::uint32_t format_version = 2;

// Little-endian. The magic and the version stay where they are in every version.
struct Header {
  std::array<char, 8> signature = magic;
  std::uint32_t version = format_version;
  std::uint32_t reserved = 0;
  std::uint64_t head_size = 0;
  std::uint64_t checksum = 0;
};
static_assert(sizeof(Header) == 32);

std::string read_string(const MeshSource& source, std::uint64_t offset, std::uint64_t size) {
  std::string bytes(size, '\0');
  source.read(offset, bytes);
  return bytes;
}

[[noreturn]] void refuse_foreign(const std::filesystem::path& file, std::string_view start) {
  const std::string name = file.string();
  refuse_lfs_pointer(file, start, "mesh");
  if (file.extension() == ".navkiln") {
    throw Error(name + ": this is not a navkiln mesh file, or its start is damaged",
                "make one with `navkiln bake LEVEL -o " + name + "`");
  }
  throw Error(name + ": this is not a navkiln mesh file",
              fmt::format("if it is a level, bake it first: `navkiln bake {} -o {}.navkiln`", name,
                          file.stem().string()));
}

Header read_header(const MeshSource& source) {
  const std::string start =
      read_string(source, 0, std::min<std::uint64_t>(source.size, sizeof(Header)));
  if (!std::equal(magic.begin(), magic.begin() + std::min(magic.size(), start.size()),
                  start.begin())) {
    refuse_foreign(source.name, start);
  }
  if (start.empty()) refuse_damaged(source, "it is empty");
  if (start.size() < sizeof(Header)) refuse_damaged(source, "it is cut short inside its header");
  Header header;
  std::memcpy(&header, start.data(), sizeof(Header));
  if (header.version > format_version) {
    throw Error(fmt::format("{}: the mesh file has format version {}, and this navkiln reads up "
                            "to version {}",
                            source.name, header.version, format_version),
                "update navkiln, or bake the level again with this one");
  }
  if (header.version == 0 || header.reserved != 0) {
    refuse_damaged(source, "its header is not valid");
  }
  return header;
}

}  // namespace

std::uint64_t checksum_of(std::string_view bytes) {
  return XXH3_64bits(bytes.data(), bytes.size());
}

std::string header_for(std::string_view head) {
  const Header header{.head_size = head.size(), .checksum = checksum_of(head)};
  return {reinterpret_cast<const char*>(&header), sizeof(Header)};
}

FileHead read_head(const MeshSource& source) {
  const Header header = read_header(source);
  if (header.head_size > largest_file::geometry << 20) {
    refuse_damaged(source, "its header is not valid");
  }
  const std::uint64_t end = sizeof(Header) + header.head_size;
  if (header.version == 1 || end > source.size) require_size(source, end);
  FileHead head{header.version, read_string(source, sizeof(Header), header.head_size), end};
  if (checksum_of(head.bytes) != header.checksum) {
    refuse_damaged(source, "its checksum does not match");
  }
  return head;
}

void require_size(const MeshSource& source, std::uint64_t size) {
  if (source.size == size) return;
  refuse_damaged(source,
                 fmt::format("it is {}, with {} bytes instead of {}",
                             source.size < size ? "cut short" : "too long", source.size, size));
}

void refuse_damaged(const MeshSource& source, std::string_view fault) {
  throw Error(fmt::format("{}: the mesh file is damaged: {}", source.name, fault),
              "copy it again, as binary, or bake the level again");
}

}  // namespace navkiln
