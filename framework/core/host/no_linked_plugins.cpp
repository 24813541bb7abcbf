#include "linked_plugins.hpp"

std::span<const navkiln::LinkedPlugin> navkiln::linked_plugins() { return {}; }
