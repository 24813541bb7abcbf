#include "files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <list>
#include <map>
#include <navkiln/error.hpp>
#include <system_error>
#include <utility>

#include "encoding.hpp"
#include "file_system.hpp"
#include "out_of_memory.hpp"
#include "signals.hpp"
#include "write_failure.hpp"

namespace navkiln {
namespace {

namespace fs = std::filesystem;

// Folders that did not exist. Those that are still empty in the end are taken away again.
class NewFolders {
 public:
  NewFolders() = default;
  NewFolders(const NewFolders&) = delete;
  NewFolders& operator=(const NewFolders&) = delete;
  ~NewFolders() {
    std::error_code not_empty;
    for (const fs::path& folder : made_) fs::remove(folder, not_empty);
  }

  void make(const fs::path& folder) {
    fs::path so_far;
    for (const fs::path& part : folder) {
      so_far /= part;
      if (fs::create_directory(so_far)) made_.push_front(so_far);
    }
  }

 private:
  std::list<fs::path> made_;  // the innermost first
};

// The reason for a failure, and the remedy.
using Explanation = std::pair<std::string, std::string>;

Explanation explain_read(const std::error_code& code, const fs::path& file, std::size_t megabytes) {
  switch (code.default_error_condition().value()) {
    case ENOENT:
    case ENOTDIR:
      return {"there is no such file", file.is_absolute()
                                           ? "check the name"
                                           : "check the name, and the folder that you are in"};
    case EISDIR:
      return {"it is a folder", "name a file inside it"};
    case EACCES:
      return {"permission denied", "check the permissions of the file and its folders"};
    case EFBIG:
      return {fmt::format("it is over the limit of {} MB", megabytes),
              "check that it is the right file; if so, split it, or leave out what is not needed"};
    default:
      return {code.message(), "check the name, and the disk that the file is on"};
  }
}

Explanation explain_write(const std::error_code& code) {
  switch (code.default_error_condition().value()) {
    case ENOENT:
    case ENOTDIR:
      return {"its folder does not exist", "create the folder, or choose another"};
    case EISDIR:
      return {"it is a folder", "name a file inside it"};
    case EACCES:
    case EPERM:
    case EROFS:
      return {"permission denied",
              "make the file and its folder writable, or choose another place"};
    case ENOSPC:
      return {"the disk is full", "free some space, or choose another place"};
    case EBUSY:
      return {"it is in use", "close it in the program that has it open, or choose another name"};
    case EEXIST:
      return {"a file is where a folder must be", "move that file, or choose another place"};
    case EFBIG:
      return {"it is larger than files may be here", "raise `ulimit -f`, or choose another disk"};
    default:
      return {code.message(), "choose another name or place"};
  }
}

}  // namespace

void refuse_unwritable(const fs::path& place, const char* action, const std::error_code& code) {
  const auto [reason, remedy] = explain_write(code);
  throw WriteError(fmt::format("{}: cannot {}: {}", place.string(), action, reason), remedy);
}

void refuse_unreadable(const fs::path& file, std::string_view what, const std::error_code& code,
                       std::size_t megabytes) {
  const auto [reason, remedy] = explain_read(code, file, megabytes);
  throw Error(fmt::format("{}: cannot read the {}: {}", file.string(), what, reason), remedy);
}

std::string read_file(const fs::path& file, std::string_view what, std::size_t megabytes) {
  if (file.empty()) throw Error(fmt::format("the name of the {} is empty", what), "name a file");
  try {
    return read_bytes(file, megabytes << 20);
  } catch (const std::system_error& failure) {
    refuse_unreadable(file, what, failure.code(), megabytes);
  } catch (const std::bad_alloc&) {
    rethrow_out_of_memory(fmt::format("reading the {} {}", what, file.string()),
                          "allow more memory, or split the file, or leave out what is not needed");
  }
}

fs::file_status status_of(const fs::path& file) {
  std::error_code ignored;
  return fs::status(file, ignored);
}

void refuse_lfs_pointer(const fs::path& file, std::string_view content, std::string_view what) {
  if (!content.starts_with("version https://git-lfs")) return;
  throw Error(fmt::format("{}: this is a Git LFS pointer, not the {} itself", file.string(), what),
              "run `git lfs pull` to fetch it");
}

std::string read_decoded_file(const fs::path& file, std::string_view what, std::size_t megabytes) {
  std::string content = read_file(file, what, megabytes);
  refuse_lfs_pointer(file, content, what);
  if (const char* encoding = decode_marked_text(content)) {
    throw Error(fmt::format("{}: the {} starts as {} text, but is damaged or cut short",
                            file.string(), what, encoding),
                "save it again, as UTF-8");
  }
  return content;
}

std::string read_text_file(const fs::path& file, std::string_view what, std::size_t megabytes) {
  std::string text = read_decoded_file(file, what, megabytes);
  const std::string valid = valid_utf8(text);
  if (valid == text) return text;
  const auto line = std::count(text.begin(), std::ranges::mismatch(text, valid).in1, '\n') + 1;
  throw Error(fmt::format("{}:{}: the {} is not in UTF-8", file.string(), line, what),
              "save it as UTF-8");
}

void replace_file(const fs::path& file, std::string_view content) {
  replace_file(file, Pieces(&content, 1));
}

void replace_file(const fs::path& file, Pieces pieces) {
  explaining_failure(file, "write the file", [&] {
    if (write_if_special(file, pieces)) return;
    const HeldInterrupts held;
    Replacement replacement(file);
    replacement.write(pieces);
    replacement.put_in_place();
  });
}

void replace_files(const std::vector<NewFile>& files, const std::vector<fs::path>& earlier) {
  constexpr std::size_t most_locks = 128;  // each keeps a file open, of which 1,024 may be
  const HeldInterrupts held;
  NewFolders folders;
  std::map<fs::path, Replacement> replacements;
  for (const NewFile& file : files) {
    explaining_failure(file.path, "write the file", [&] {
      folders.make(file.path.parent_path());
      const std::string_view content = file.content;
      if (write_if_special(file.path, {&content, 1})) return;
      replacements.erase(file.path);
      Replacement& replacement = replacements.try_emplace(file.path, file.path).first->second;
      replacement.write({&content, 1});
      if (replacements.size() > most_locks) replacement.give_up_lock();
    });
  }
  for (auto& each : replacements) {
    explaining_failure(each.first, "write the file", [&] { each.second.put_in_place(); });
  }
  std::error_code ignored;
  for (const fs::path& file : earlier) {
    if (!replacements.contains(file) && !fs::is_directory(fs::symlink_status(file, ignored)))
      fs::remove(file, ignored);
  }
}

void check_writable_folder(const fs::path& folder) {
  const HeldInterrupts held;
  NewFolders folders;
  explaining_failure(folder, "make a folder", [&] { folders.make(folder); });
  explaining_failure(folder, "write into the folder", [&] {
    if (!may_write(folder)) throw_errno(EACCES);
  });
}

}  // namespace navkiln
