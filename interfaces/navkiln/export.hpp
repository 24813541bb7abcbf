#pragma once

// Marks what is visible outside a shared library. Everything else is hidden.
#define NAVKILN_EXPORT __attribute__((visibility("default")))
