#pragma once

#include <cstddef>
#include <filesystem>
#include <navkiln/error.hpp>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace navkiln {

// The most that is read of a file, in MB. Text takes many times its size once it is parsed.
namespace largest_file {
inline constexpr std::size_t settings = 16;  // a config or a study
inline constexpr std::size_t edits = 64;
inline constexpr std::size_t queries = 256;
inline constexpr std::size_t geometry = 2048;  // a level, or a mesh that is read in one piece
inline constexpr std::size_t prepared = 65536;
}  // namespace largest_file

// As `std::filesystem::status`, but a name that is too long or may not be looked at is not there.
std::filesystem::file_status status_of(const std::filesystem::path& file);

// A whole file. `what` names its role in the error, such as "level".
std::string read_file(const std::filesystem::path& file, std::string_view what,
                      std::size_t megabytes = largest_file::geometry);

// Says why a file could not be read.
[[noreturn]] void refuse_unreadable(const std::filesystem::path& file, std::string_view what,
                                    const std::error_code& code,
                                    std::size_t megabytes = largest_file::geometry);

// A clone that was made without Git LFS has a few lines of text in place of each large file.
void refuse_lfs_pointer(const std::filesystem::path& file, std::string_view content,
                        std::string_view what);

// As `read_file`, but a file that starts with a byte order mark comes back as UTF-8 without it, and
// a Git LFS pointer is refused.
std::string read_decoded_file(const std::filesystem::path& file, std::string_view what,
                              std::size_t megabytes = largest_file::geometry);

// The same, for a file that must be text. A legacy code page cannot be told from another, so it is
// refused.
std::string read_text_file(const std::filesystem::path& file, std::string_view what,
                           std::size_t megabytes);

// The place is at fault, such as a full disk, and not what was to be written there.
struct WriteError : Error {
  using Error::Error;
};

struct NewFile {
  std::filesystem::path path;
  std::string content;
};

// Writes beside `file`, and renames: whatever happens, the old content or the new is there, whole.
void replace_file(const std::filesystem::path& file, std::string_view content);
void replace_file(const std::filesystem::path& file, std::span<const std::string_view> pieces);

// The same for files that belong together: none is replaced until all are written. Their folders
// are made as needed, and taken away again after a failure. Those of `earlier` that are not
// replaced are removed.
void replace_files(const std::vector<NewFile>& files,
                   const std::vector<std::filesystem::path>& earlier = {});

// Throws now if `replace_files` could not make that folder, or write into it. Leaves no trace.
void check_writable_folder(const std::filesystem::path& folder);

}  // namespace navkiln
