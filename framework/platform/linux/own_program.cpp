#include <cerrno>

#include "program.hpp"

namespace navkiln {

Program own_program() {
  const std::filesystem::path file = std::filesystem::read_symlink("/proc/self/exe");
  return {file, file.parent_path(), {file}, program_invocation_name};
}

}  // namespace navkiln
