#include "files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <list>
#include <map>
#include <mutex>
#include <navkiln/error.hpp>
#include <optional>
#include <system_error>
#include <utility>

#include "encoding.hpp"
#include "interrupts.hpp"
#include "out_of_memory.hpp"
#include "temporary_file.hpp"

namespace navkiln {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

[[noreturn]] void throw_errno(int code = errno) {
  throw std::system_error(code, std::generic_category());
}

// An open file. Its failures throw `std::system_error`.
class OpenFile {
 public:
  OpenFile(const fs::path& file, int flags) : handle_(open(file.c_str(), flags | O_CLOEXEC, 0666)) {
    if (handle_ < 0) throw_errno();
  }
  explicit OpenFile(int handle) : handle_(handle) {}
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile() { close(handle_); }

  [[nodiscard]] int handle() const { return handle_; }

  [[nodiscard]] std::string read_all(std::size_t most) const {
    struct stat status{};
    if (fstat(handle_, &status) != 0) throw_errno();
    if (S_ISDIR(status.st_mode)) throw_errno(EISDIR);
    if (std::cmp_greater(status.st_size, most)) throw_errno(EFBIG);

    // A pipe has no size, so read on until the end.
    std::string content(status.st_size + 4096, '\0');
    std::size_t filled = 0;
    while (const ssize_t count = read(handle_, &content[filled], content.size() - filled)) {
      if (count < 0 && errno != EINTR) throw_errno();
      if (count > 0) filled += count;
      if (filled > most) throw_errno(EFBIG);
      if (filled == content.size()) content.resize(std::min(2 * filled, most + 1));
    }
    content.resize(filled);
    return content;
  }

  void write_all(std::string_view content) const {
    while (!content.empty()) {
      const ssize_t count = write(handle_, content.data(), content.size());
      if (count < 0 && errno != EINTR) throw_errno();
      if (count > 0) content.remove_prefix(count);
    }
  }

 private:
  int handle_;
};

// Where a chain of symbolic links ends, whether or not a file is there yet.
fs::path end_of_links(fs::path file) {
  constexpr int longest_chain = 40;
  for (int step = 0; fs::is_symlink(file); ++step) {
    if (step == longest_chain) throw_errno(ELOOP);
    file = file.parent_path() / fs::read_symlink(file);
  }
  return file;
}

// Listing a folder for each of many writes in a row would take longer than they do.
void tidy_folder_of(const fs::path& file) {
  using Clock = std::chrono::steady_clock;
  static std::mutex mutex;
  static fs::path last_folder;
  static Clock::time_point due;
  const std::scoped_lock lock(mutex);
  const Clock::time_point start = Clock::now();
  if (file.parent_path() == last_folder && start < due) return;
  last_folder = file.parent_path();
  remove_abandoned_temporaries(last_folder);
  const Clock::duration taken = Clock::now() - start;
  due = start + (taken > std::chrono::milliseconds(20) ? 100 * taken : Clock::duration());
}

// A file's next content, which lies beside it under another name until it is put in place.
class Replacement {
 public:
  explicit Replacement(const fs::path& file) : file_(end_of_links(file)) {}
  Replacement(const Replacement&) = delete;
  Replacement& operator=(const Replacement&) = delete;
  ~Replacement() {
    if (!temporary_.empty()) unlink(temporary_.c_str());
  }

  void write(std::string_view content) {
    struct stat old{};
    const bool exists = stat(file_.c_str(), &old) == 0;
    if (exists && S_ISDIR(old.st_mode)) throw_errno(EISDIR);
    // Renaming would get round a file's write protection.
    if (exists && access(file_.c_str(), W_OK) != 0) throw_errno();

    tidy_folder_of(file_);  // first, since what was left may be what fills the disk
    TemporaryFile made = create_temporary(file_.parent_path());
    const OpenFile& output = output_.emplace(made.handle);
    temporary_ = std::move(made.path);
    // Some file systems have no permissions to keep, so this may fail.
    if (exists) fchmod(output.handle(), old.st_mode & 0777);
    output.write_all(content);
    if (fsync(output.handle()) != 0 && errno != EINVAL) throw_errno();
  }

  // From then on, only the process number in its name keeps others from clearing it away.
  void give_up_lock() { output_.reset(); }

  void put_in_place() {
    fs::rename(temporary_, file_);
    temporary_.clear();
  }

 private:
  fs::path file_;
  fs::path temporary_;
  std::optional<OpenFile> output_;
};

// A device or a pipe must stay what it is.
bool write_if_special(const fs::path& file, std::string_view content) {
  if (!fs::is_other(file)) return false;
  OpenFile(file, O_WRONLY).write_all(content);
  return true;
}

// Folders that did not exist. Those that are still empty in the end are taken away again.
class NewFolders {
 public:
  NewFolders() = default;
  NewFolders(const NewFolders&) = delete;
  NewFolders& operator=(const NewFolders&) = delete;
  ~NewFolders() {
    for (const fs::path& folder : made_) rmdir(folder.c_str());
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
  switch (code.value()) {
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
  switch (code.value()) {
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
    case EDQUOT:
      return {"the disk is full", "free some space, or choose another place"};
    case EEXIST:
      return {"a file is where a folder must be", "move that file, or choose another place"};
    case EFBIG:
      return {"it is larger than files may be here", "raise `ulimit -f`, or choose another disk"};
    default:
      return {code.message(), "choose another name or place"};
  }
}

template <class Work>
void explaining_failure(const fs::path& place, const char* action, const Work& work) {
  try {
    work();
  } catch (const std::system_error& failure) {
    const auto [reason, remedy] = explain_write(failure.code());
    throw WriteError(fmt::format("{}: cannot {}: {}", place.string(), action, reason), remedy);
  }
}

}  // namespace

std::string read_file(const fs::path& file, std::string_view what, std::size_t megabytes) {
  if (file.empty()) throw Error(fmt::format("the name of the {} is empty", what), "name a file");
  try {
    return OpenFile(file, O_RDONLY).read_all(megabytes << 20);
  } catch (const std::system_error& failure) {
    const auto [reason, remedy] = explain_read(failure.code(), file, megabytes);
    throw Error(fmt::format("{}: cannot read the {}: {}", file.string(), what, reason), remedy);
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
  // UTF-32LE comes first, because its mark starts like that of UTF-16LE.
  static constexpr std::array marks{
      std::pair{"\xFF\xFE\0\0"sv, "UTF-32LE"}, std::pair{"\0\0\xFE\xFF"sv, "UTF-32BE"},
      std::pair{"\xFF\xFE"sv, "UTF-16LE"}, std::pair{"\xFE\xFF"sv, "UTF-16BE"}};
  constexpr auto utf8_mark = "\xEF\xBB\xBF"sv;

  std::string content = read_file(file, what, megabytes);
  refuse_lfs_pointer(file, content, what);
  for (const auto& [mark, encoding] : marks) {
    if (!content.starts_with(mark)) continue;
    auto text = decode(std::string_view(content).substr(mark.size()), encoding);
    if (!text) {
      throw Error(fmt::format("{}: the {} starts as {} text, but is damaged or cut short",
                              file.string(), what, encoding),
                  "save it again, as UTF-8");
    }
    content = std::move(*text);
    break;
  }
  while (content.starts_with(utf8_mark)) content.erase(0, utf8_mark.size());
  return content;
}

void replace_file(const fs::path& file, std::string_view content) {
  explaining_failure(file, "write the file", [&] {
    if (write_if_special(file, content)) return;
    const HeldInterrupts held;
    Replacement replacement(file);
    replacement.write(content);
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
      if (write_if_special(file.path, file.content)) return;
      replacements.erase(file.path);
      Replacement& replacement = replacements.try_emplace(file.path, file.path).first->second;
      replacement.write(file.content);
      if (replacements.size() > most_locks) replacement.give_up_lock();
    });
  }
  for (auto& each : replacements) {
    explaining_failure(each.first, "write the file", [&] { each.second.put_in_place(); });
  }
  for (const fs::path& file : earlier) {
    if (!replacements.contains(file)) unlink(file.c_str());
  }
}

void check_writable_folder(const fs::path& folder) {
  const HeldInterrupts held;
  NewFolders folders;
  explaining_failure(folder, "make a folder", [&] { folders.make(folder); });
  explaining_failure(folder, "write into the folder", [&] {
    if (access(folder.c_str(), W_OK | X_OK) != 0) throw_errno();
  });
}

}  // namespace navkiln
