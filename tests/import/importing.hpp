#pragma once

#include <gtest/gtest.h>

#include <navkiln/navkiln.hpp>
#include <string>
#include <vector>

#include "support/baking.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace navkiln::test {

// An import, whose mesh must be valid.
struct Imported : ImportResult {
  explicit Imported(ImportResult result)
      : ImportResult(std::move(result)), summary(summarize(mesh(), meshes.frame)) {
    EXPECT_EQ(validate(mesh()), std::vector<std::string>());
  }

  [[nodiscard]] const NavMesh& mesh() const { return *meshes.mesh(); }
  [[nodiscard]] std::size_t repaired(const std::string& kind) const {
    for (const Repair& repair : repairs) {
      if (repair.kind == kind) return repair.count;
    }
    return 0;
  }

  MeshSummary summary;
};

}  // namespace navkiln::test
