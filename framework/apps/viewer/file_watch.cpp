#include "file_watch.hpp"

namespace navkiln::viewer {

void add_stamp(const std::filesystem::path& file, FileStamps& stamps) {
  std::error_code ignored;
  stamps.try_emplace(file, last_write_time(file, ignored), file_size(file, ignored));
}

void FileWatch::note_read(FileStamps stamps) {
  const std::scoped_lock lock(mutex_);
  read_ = std::move(stamps);
}

bool FileWatch::has_news() {
  const std::scoped_lock lock(mutex_);
  return look();
}

bool FileWatch::take_news() {
  const std::scoped_lock lock(mutex_);
  if (!look()) return false;
  read_ = seen_;
  return true;
}

bool FileWatch::look() {
  constexpr std::chrono::milliseconds rest{200};
  FileStamps now;
  for (const auto& [file, stamp] : read_) add_stamp(file, now);
  if (now != seen_) {
    seen_ = std::move(now);
    seen_since_ = Clock::now();
  }
  return seen_ != read_ && Clock::now() - seen_since_ >= rest;
}

}  // namespace navkiln::viewer
