#include "file_system.hpp"

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <mutex>

#include "file_calls.hpp"
#include "temporary_file.hpp"

namespace navkiln {
namespace {

namespace fs = std::filesystem;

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

}  // namespace

std::string read_bytes(const fs::path& file, std::size_t most) {
  return read_all(open_to_read(file), most);
}

std::string read_all(const Descriptor& input, std::size_t most) {
  const std::uint64_t size = input.size();
  if (size > most) throw_errno(EFBIG);

  // A pipe has no size, so read on until the end.
  std::string content(size + 4096, '\0');
  std::size_t filled = 0;
  while (const std::size_t count = input.read_some(std::span(content).subspan(filled))) {
    filled += count;
    if (filled > most) throw_errno(EFBIG);
    if (filled == content.size()) content.resize(std::min(2 * filled, most + 1));
  }
  content.resize(filled);
  return content;
}

bool write_if_special(const fs::path& file, Pieces content) {
  const std::optional<Descriptor> output = open_if_special(file);
  if (!output) return false;
  for (const std::string_view piece : content) output->write_all(piece);
  return true;
}

Replacement::Replacement(const fs::path& file) : file_(end_of_links(file)) {}

Replacement::~Replacement() {
  std::error_code ignored;
  if (!temporary_.empty()) fs::remove(temporary_, ignored);
}

void Replacement::write(Pieces content) {
  begin();
  for (const std::string_view piece : content) output_.write_all(piece);
  sync();
}

const Descriptor& Replacement::begin() {
  std::error_code ignored;
  const fs::file_status old = fs::status(file_, ignored);
  if (fs::is_directory(old)) throw_errno(EISDIR);
  // Renaming would get round a file's write protection.
  if (fs::exists(old) && !may_write(file_)) throw_errno(EACCES);

  tidy_folder_of(file_);  // first, since what was left may be what fills the disk
  TemporaryFile made = create_temporary(file_.parent_path());
  output_ = std::move(made.file);
  temporary_ = std::move(made.path);
  copy_permissions(file_, output_);
  return output_;
}

void Replacement::put_in_place() {
  rename_over(temporary_, file_);
  temporary_.clear();
}

}  // namespace navkiln
