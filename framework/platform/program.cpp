#include "program.hpp"

#include <optional>

namespace navkiln {
namespace {

std::optional<Program> stand_in;

}  // namespace

const Program& this_program() {
  if (stand_in) return *stand_in;
  static const Program own = own_program();
  return own;
}

void stand_in_for_program(Program program) { stand_in = std::move(program); }

bool has_stand_in() { return stand_in.has_value(); }

}  // namespace navkiln
