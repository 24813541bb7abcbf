#pragma once

#include <cstdint>
#include <navkiln/mesh_source.hpp>
#include <string>
#include <string_view>

// The first 32 bytes of a .navkiln file, which vouch for the head that follows them: the index, or
// in format 1 the whole body.
namespace navkiln {

struct FileHead {
  std::uint32_t version = 0;
  std::string bytes;
  std::uint64_t end = 0;  // its offset in the file
};

std::uint64_t checksum_of(std::string_view bytes);

// For the newest format.
std::string header_for(std::string_view head);

// Throws if the file is of another kind or a newer format, or if its head is damaged.
FileHead read_head(const MeshSource& source);

void require_size(const MeshSource& source, std::uint64_t size);

[[noreturn]] void refuse_damaged(const MeshSource& source, std::string_view fault);

// What `decode` gives. An `Error` of its own is refused as damage to the file.
template <class Decode>
auto decoded(const MeshSource& source, const Decode& decode) {
  try {
    return decode();
  } catch (const Error& fault) {
    refuse_damaged(source, fault.what());
  }
}

}  // namespace navkiln
