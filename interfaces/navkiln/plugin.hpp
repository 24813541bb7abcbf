#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <navkiln/context.hpp>
#include <navkiln/error.hpp>
#include <navkiln/export.hpp>
#include <navkiln/parameters.hpp>
#include <navkiln/toolchain.hpp>
#include <string>
#include <type_traits>
#include <vector>

namespace navkiln {

// The base of every stage interface. A stage object serves one bake or one world. It is const, and
// shared between threads.
class Stage {
 public:
  virtual ~Stage() = default;
};

// What a plugin needs and gives. The host refuses a combination that cannot work.
enum class Capability : std::uint8_t {
  needs_whole_level,  // the level is baked as one tile
  makes_overlap,      // regions: a region may lie above itself
  takes_overlap,      // partition: an outline may lie above itself
  area_costs,         // planner: it honours the costs of area types
  links,              // planner: it takes off-mesh links
  follows_edits,      // planner: an edit costs it an update, not a new preparation
  exact_paths,        // planner: its paths are the shortest on the ground
  keeps_headroom,     // filter: it leaves no floor under a ceiling that is lower than the agent
  keeps_walls,        // simplifier, walls: it moves no wall
  exact_walls,        // walls: it keeps the agent's radius, climb and height, in the voxels' stead
  resumes,            // planner: a search that is over its budget can go on later
  follows_tiles,      // planner, smoother: it works on a version in which tiles were swapped
  runs_stages,        // generator: the stages from the voxelizer to the detail make its mesh
  vector_maps,        // generator: it takes vector maps, and no triangles
};

struct PluginInfo {
  std::string name;  // kebab-case, and the name of its library without ".so" or ".dll"
  std::string summary;
  std::string citation;
  std::vector<Capability> capabilities;
  std::vector<std::string> extensions;  // readers and writers: in lower case, without the dot
  std::vector<Parameter> parameters;

  [[nodiscard]] bool has(Capability capability) const {
    return std::find(capabilities.begin(), capabilities.end(), capability) != capabilities.end();
  }
};

// Of the types that stages share, such as `Scene` and `NavMesh`. It rises with any change to their
// layout, which tests/host/shared_types_test.cpp pins.
inline constexpr std::uint32_t shared_types_revision = 3;

// What a library's entry point returns. It is plain data whose fields never move, and the host
// calls the functions only once all the others match its own.
struct PluginDescriptor {
  std::uint32_t size;
  const char* stage;
  std::uint32_t revision;  // of that stage's interface
  const char* toolchain;
  PluginInfo (*describe)();
  std::unique_ptr<Stage> (*create)(const Parameters&);
  std::uint32_t types_revision = shared_types_revision;
};

// `Plugin` derives from a stage interface and has a `static PluginInfo describe()`. It is
// constructed from `const Parameters&`, or from nothing.
template <class Plugin>
constexpr PluginDescriptor descriptor_of() {
  return {.size = sizeof(PluginDescriptor),
          .stage = Plugin::stage,
          .revision = Plugin::revision,
          .toolchain = toolchain_fingerprint,
          .describe = &Plugin::describe,
          .create = []([[maybe_unused]] const Parameters& parameters) -> std::unique_ptr<Stage> {
            if constexpr (std::is_constructible_v<Plugin, const Parameters&>) {
              return std::make_unique<Plugin>(parameters);
            } else {
              return std::make_unique<Plugin>();
            }
          }};
}

}  // namespace navkiln

// The build gives each of navkiln's own plugins another name, so that they can be linked together.
#ifndef NAVKILN_PLUGIN_ENTRY
#define NAVKILN_PLUGIN_ENTRY navkiln_plugin
#define NAVKILN_PLUGIN_LINKAGE extern "C" NAVKILN_PLUGIN_EXPORT
#else
#define NAVKILN_PLUGIN_LINKAGE extern "C"
#endif

// Defines a library's entry point. Use it once, outside any namespace.
#define NAVKILN_PLUGIN(Plugin)                                                       \
  NAVKILN_PLUGIN_LINKAGE const ::navkiln::PluginDescriptor* NAVKILN_PLUGIN_ENTRY() { \
    static constexpr auto descriptor = ::navkiln::descriptor_of<Plugin>();           \
    return &descriptor;                                                              \
  }
