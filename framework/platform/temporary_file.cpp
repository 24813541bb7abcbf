#include "temporary_file.hpp"

#include <fmt/core.h>

#include <atomic>
#include <charconv>
#include <optional>
#include <system_error>

#include "file_calls.hpp"

namespace navkiln {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view prefix = ".navkiln-";

std::string name_of(int writer, unsigned number) {
  return fmt::format("{}{}-{}.tmp", prefix, writer, number);
}

std::optional<int> writer_of(const std::string& name) {
  if (!name.starts_with(prefix)) return std::nullopt;
  const char* const end = name.data() + name.size();
  int writer = 0;
  unsigned number = 0;
  const char* const dash = std::from_chars(name.data() + prefix.size(), end, writer).ptr;
  if (dash != end) std::from_chars(dash + 1, end, number);
  return writer > 0 && name_of(writer, number) == name ? std::optional(writer) : std::nullopt;
}

}  // namespace

TemporaryFile create_temporary(const fs::path& folder) {
  static std::atomic<unsigned> counter = 0;
  while (true) {
    fs::path path = folder / name_of(process_number(), counter++);
    if (auto file = create_locked(path)) return {std::move(path), std::move(*file)};
  }
}

void remove_abandoned_temporaries(const fs::path& folder) {
  std::error_code failure;
  for (fs::directory_iterator entry(folder.empty() ? "." : folder, failure), end;
       !failure && entry != end; entry.increment(failure)) {
    if (const auto writer = writer_of(entry->path().filename().string()))
      remove_if_abandoned(entry->path(), *writer);
  }
}

}  // namespace navkiln
