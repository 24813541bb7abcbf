#include "program.hpp"
#include "win32.hpp"

namespace navkiln {

Program own_program() {
  const std::filesystem::path file = file_of(nullptr);
  const std::string name = narrow(file.native());
  return {file, file.parent_path(), {name}, name};
}

}  // namespace navkiln
