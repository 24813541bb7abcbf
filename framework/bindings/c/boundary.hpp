#pragma once

#include <navkiln/navkiln.h>

#include <navkiln/navkiln.hpp>
#include <span>
#include <string>
#include <vector>

struct NavkilnConfig {
  navkiln::Config config;
};
struct NavkilnMeshes {
  explicit NavkilnMeshes(navkiln::MeshSet given) : meshes(std::move(given)) {
    for (const auto& mesh : meshes.meshes) agents.push_back(mesh->agent.name.c_str());
  }

  navkiln::MeshSet meshes;
  std::vector<const char*> agents;
};
struct NavkilnWorld {
  navkiln::World world;
};
struct NavkilnPath {
  navkiln::Path path;
  std::vector<NavkilnVec3> points;
  navkiln::Path draft;  // what a search fills, so that one that fails leaves `path` as it was
};

// What every function of the C API does on its way in and out.
namespace navkiln::c_api {

void clear_message();
void report(const std::vector<std::string>& warnings);

// Call in a catch block.
NavkilnStatus report_failure() noexcept;

// `work` gives a status, or nothing for success.
template <class Work>
NavkilnStatus guarded(const Work& work) noexcept {
  try {
    clear_message();
    if constexpr (std::is_void_v<decltype(work())>) {
      work();
      return NAVKILN_OK;
    } else {
      return work();
    }
  } catch (...) {
    return report_failure();
  }
}

template <class T>
T* need(T* pointer, const char* name) {
  if (pointer == nullptr) throw Error(std::string("the argument \"") + name + "\" is null");
  return pointer;
}

template <class T>
std::span<T> array(T* items, std::size_t count, const char* name) {
  return {count == 0 ? items : need(items, name), count};
}

inline Vec3 from_c(NavkilnVec3 point) { return {point.x, point.y, point.z}; }
inline NavkilnVec3 to_c(Vec3 point) { return {point.x, point.y, point.z}; }
inline Config config_of(const NavkilnConfig* given) {
  return given != nullptr ? given->config : Config();
}
inline const World& world_of(const NavkilnWorld* world) { return need(world, "world")->world; }

inline std::string agent_of(const char* agent) { return agent != nullptr ? agent : "default"; }

// From UTF-8, whatever the system's code page.
std::filesystem::path path_of(const char* file, const char* argument = "file");

// It closes the source when its last copy ends.
MeshSource source_of(const NavkilnSource* source);

// Reports its warnings.
void hand_over(const World& made, NavkilnWorld** world);

Costs costs_of(const NavkilnCost* costs, std::size_t count);
Tags tags_of(const char* const* names, std::size_t count, const char* argument);

std::string_view bytes_of(const void* bytes, std::size_t size);

// A copy, for `navkiln_bytes_free`.
void give_bytes(std::string_view content, void** bytes, std::size_t* size);

}  // namespace navkiln::c_api
