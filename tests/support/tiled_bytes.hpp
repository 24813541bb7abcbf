#pragma once

#include <algorithm>
#include <cstring>
#include <string>

#include "file_header.hpp"
#include "file_index.hpp"

namespace navkiln::test {

// A file of format 2 as if it had been written so. Throws `Error` if its index makes no sense.
inline std::string with_right_checksums(const std::string& bytes) {
  constexpr std::size_t header_size = 32;
  if (bytes.size() < header_size) return bytes;
  std::uint64_t head_size = 0;
  std::memcpy(&head_size, &bytes[16], sizeof head_size);
  const std::string head = bytes.substr(header_size, head_size);
  const std::string blocks = bytes.substr(header_size + head.size());
  FileIndex index = decode_index(head);
  std::string_view rest = blocks;
  for (Block& block : index.blocks) {
    block.checksum = checksum_of(rest.substr(0, block.size));
    rest.remove_prefix(std::min<std::size_t>(block.size, rest.size()));
  }
  const std::string mended = encode_index(index);
  return header_for(mended) + mended + blocks;
}

}  // namespace navkiln::test
