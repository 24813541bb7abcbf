// For builds that take nothing from the system unasked: the runtime and WebAssembly.
#include "system.hpp"

#include <navkiln/kit/search/zeroed_table.hpp>

#include "system_memory.hpp"

namespace navkiln {
namespace {

const bool had_lazy_pages = kit::pages_come_lazily.exchange(false);

}  // namespace

int usable_processors() { return 1; }

std::string environment_variable(const char* /*name*/) { return {}; }

void* allocate_huge_pages(std::size_t /*size*/) { return nullptr; }

}  // namespace navkiln
