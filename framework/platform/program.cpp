#include "program.hpp"

#include <cerrno>
#include <optional>

namespace navkiln {
namespace {

std::optional<Program> stand_in;

Program own_program() {
  const std::filesystem::path file = std::filesystem::read_symlink("/proc/self/exe");
  return {file, file.parent_path(), {file}, program_invocation_name};
}

}  // namespace

const Program& this_program() {
  if (stand_in) return *stand_in;
  static const Program own = own_program();
  return own;
}

void stand_in_for_program(Program program) { stand_in = std::move(program); }

bool has_stand_in() { return stand_in.has_value(); }

}  // namespace navkiln
