#pragma once

// NAVKILN_EXPORT marks what is visible outside the library, and NAVKILN_PLUGIN_EXPORT a plugin's
// entry point. Everything else is hidden. A DLL shows no data, so its users need no `dllimport`.
#ifndef _WIN32
#define NAVKILN_PLUGIN_EXPORT __attribute__((visibility("default")))
#define NAVKILN_EXPORT NAVKILN_PLUGIN_EXPORT
#else
#define NAVKILN_PLUGIN_EXPORT __declspec(dllexport)
#ifdef NAVKILN_BUILDING_DLL
#define NAVKILN_EXPORT NAVKILN_PLUGIN_EXPORT
#else
#define NAVKILN_EXPORT
#endif
#endif
