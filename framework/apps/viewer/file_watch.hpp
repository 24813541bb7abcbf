#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <map>
#include <mutex>

namespace navkiln::viewer {

// When each file was last written, and its size.
using FileStamps =
    std::map<std::filesystem::path, std::pair<std::filesystem::file_time_type, std::uintmax_t>>;

// Unless it has one already. A missing file gets a stamp too.
void add_stamp(const std::filesystem::path& file, FileStamps& stamps);

// Tells when files have been saved. Any thread may ask.
class FileWatch {
 public:
  // They were read, or that was tried, when they had those stamps.
  void note_read(FileStamps stamps);

  // Whether they have changed since, and then rested, so that no editor is still writing them.
  [[nodiscard]] bool has_news();

  // As `has_news`, but it takes the files for read.
  [[nodiscard]] bool take_news();

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] bool look();

  std::mutex mutex_;
  FileStamps read_;
  FileStamps seen_;
  Clock::time_point seen_since_;
};

}  // namespace navkiln::viewer
