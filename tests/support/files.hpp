#pragma once

#include <filesystem>
#include <string>

namespace navkiln::test {

std::filesystem::path source_dir();
std::filesystem::path build_dir();

// The folder of public levels beside the checkout. Tests that read it skip where it is missing.
std::filesystem::path public_data_dir();

std::string read_text(const std::filesystem::path& file);

// A folder that is deleted at the end of the test.
class ScratchDir {
 public:
  ScratchDir();
  ScratchDir(const ScratchDir&) = delete;
  ScratchDir& operator=(const ScratchDir&) = delete;
  ~ScratchDir();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }
  std::filesystem::path write(const std::string& name, const std::string& content) const;

 private:
  std::filesystem::path path_;
};

}  // namespace navkiln::test
