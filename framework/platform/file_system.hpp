#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "descriptor.hpp"

// What `std::filesystem` lacks. Failures throw `std::system_error`.
namespace navkiln {

// A whole file, or all that comes down a pipe. More than `most` bytes is `EFBIG`.
std::string read_bytes(const std::filesystem::path& file, std::size_t most);
std::string read_all(const Descriptor& input, std::size_t most);

Descriptor open_to_read(const std::filesystem::path& file);

// A file's content, in the order in which it is written.
using Pieces = std::span<const std::string_view>;

// Opens a device or a pipe, which must stay what it is. Nothing for anything else.
std::optional<Descriptor> open_if_special(const std::filesystem::path& file);

// Writes straight into such a one. False for anything else.
bool write_if_special(const std::filesystem::path& file, Pieces content);

// Whether this process may write the file, or make files in the folder.
bool may_write(const std::filesystem::path& place);

// A file's next content, which lies beside it under another name until it is put in place.
class Replacement {
 public:
  explicit Replacement(const std::filesystem::path& file);
  Replacement(const Replacement&) = delete;
  Replacement& operator=(const Replacement&) = delete;
  ~Replacement();

  // The content is on the disk when this returns.
  void write(Pieces content);

  // The same in parts: `begin`, any writes to what it gives, and `sync`.
  const Descriptor& begin();
  void sync() const { output_.sync(); }

  // From then on, only the process number in its name keeps others from clearing it away.
  void give_up_lock() { output_ = Descriptor(); }

  void put_in_place();

 private:
  std::filesystem::path file_;
  std::filesystem::path temporary_;
  Descriptor output_;
};

}  // namespace navkiln
