#pragma once

#include <gtest/gtest.h>
#include <navkiln/navkiln.h>

#include <array>

namespace navkiln::test {

// Frees a handle at the end of a test. `&` gives the place for a function to put it.
template <class Handle, auto Free>
struct Owned {
  Handle* handle = nullptr;

  Owned() = default;
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;
  ~Owned() { Free(handle); }

  Handle** operator&() { return &handle; }
  Handle* operator->() const { return handle; }
  operator Handle*() const { return handle; }
};

using OwnedConfig = Owned<NavkilnConfig, navkiln_config_free>;
using OwnedMeshes = Owned<NavkilnMeshes, navkiln_meshes_free>;
using OwnedWorld = Owned<NavkilnWorld, navkiln_world_free>;
using OwnedPath = Owned<NavkilnPath, navkiln_path_free>;

// A floor of 120 by 10, and so of several tiles. From X = 60 on it is mud.
inline NavkilnLevel hall() {
  static constexpr std::array<NavkilnVec3, 6> corners{
      {{0, 0, 0}, {0, 0, 10}, {60, 0, 10}, {60, 0, 0}, {120, 0, 10}, {120, 0, 0}}};
  static constexpr std::array<uint32_t, 12> indices{0, 1, 2, 0, 2, 3, 3, 2, 4, 3, 4, 5};
  static constexpr std::array<uint8_t, 4> areas{0, 0, 1, 1};
  static constexpr std::array names{"ground", "mud"};
  return {corners.data(), corners.size(), indices.data(), 4,
          areas.data(),   names.data(),   names.size()};
}

class CApiHall : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_EQ(navkiln_bake_level(&level, nullptr, nullptr, &meshes), NAVKILN_OK)
        << navkiln_message();
    ASSERT_EQ(navkiln_world_new(meshes, nullptr, nullptr, &world), NAVKILN_OK);
  }

  NavkilnLevel level = hall();
  OwnedMeshes meshes;
  OwnedWorld world;
};

}  // namespace navkiln::test
