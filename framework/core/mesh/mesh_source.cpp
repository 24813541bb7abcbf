#include <algorithm>
#include <memory>
#include <navkiln/mesh_source.hpp>
#include <utility>

#include "file_system.hpp"
#include "files.hpp"

namespace navkiln {

MeshSource MeshSource::file(const std::filesystem::path& file) {
  if (!std::filesystem::is_regular_file(status_of(file))) {
    // A pipe can only be read from start to end.
    const auto content = std::make_shared<const std::string>(read_file(file, "mesh"));
    MeshSource source = memory(*content, file.string());
    source.read = [content, read = source.read](auto offset, auto bytes) { read(offset, bytes); };
    return source;
  }
  const auto explained = [file](const auto& work) {
    try {
      return work();
    } catch (const std::system_error& failure) {
      refuse_unreadable(file, "mesh", failure.code());
    }
  };
  const auto input = explained([&] { return std::make_shared<Descriptor>(open_to_read(file)); });
  return {file.string(), explained([&] { return input->size(); }),
          [=](std::uint64_t offset, std::span<char> bytes) {
            explained([&] { input->read_at(offset, bytes); });
          }};
}

MeshSource MeshSource::memory(std::string_view bytes, std::string name) {
  return {std::move(name), bytes.size(), [bytes](std::uint64_t offset, std::span<char> part) {
            bytes.copy(part.data(), part.size(), offset);
          }};
}

}  // namespace navkiln
