#include "support/files.hpp"

#include <fstream>
#include <random>
#include <sstream>
#include <stdexcept>

namespace navkiln::test {

namespace fs = std::filesystem;

fs::path source_dir() { return NAVKILN_SOURCE_DIR; }
fs::path build_dir() { return NAVKILN_BUILD_DIR; }
fs::path public_data_dir() { return source_dir().parent_path() / "shared" / "data"; }

std::string read_text(const fs::path& file) {
  const std::ifstream stream(file, std::ios::binary);
  if (!stream) throw std::runtime_error("cannot read " + file.string());
  std::ostringstream content;
  content << stream.rdbuf();
  return content.str();
}

ScratchDir::ScratchDir() {
  std::random_device random;
  do {
    path_ = fs::temp_directory_path() / ("navkiln-test-" + std::to_string(random()));
  } while (!fs::create_directory(path_));
}

ScratchDir::~ScratchDir() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path ScratchDir::write(const std::string& name, const std::string& content) const {
  fs::path file = path_ / name;
  fs::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << content;
  return file;
}

}  // namespace navkiln::test
