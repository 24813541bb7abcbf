#pragma once

#include <navkiln/config.hpp>

namespace navkiln::test {

// Adds a plugin called "odd" to several stages. Its parameter `quirk` says how it strays from the
// default one.
void add_odd_plugins(Config& config);

}  // namespace navkiln::test
