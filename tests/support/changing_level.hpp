#pragma once

#include <map>
#include <navkiln/scene.hpp>
#include <string>
#include <vector>

#include "baking.hpp"
#include "random.hpp"

namespace navkiln::test {

// All in one scene, each as a part of its name.
Scene joined(const std::map<std::string, Scene>& pieces);

// A level of named pieces that come, go and move, on both sides of the origin. Some only make a
// solid together, or a room in one, so a change reaches tiles that it does not touch.
class ChangingLevel {
 public:
  explicit ChangingLevel(std::uint64_t seed);

  // Adds, moves or removes a piece, and gives its name.
  std::string change();

  [[nodiscard]] const std::map<std::string, Scene>& pieces() const { return pieces_; }
  [[nodiscard]] Scene scene() const { return joined(pieces_); }

  // With small tiles. Some have two agents, links, volumes, jumps or walls on the cells.
  [[nodiscard]] const Assignments& settings() const { return settings_; }

  // Over the ground, or a little beside it.
  Vec3 place();

 private:
  Scene make(const std::string& name);

  levels::Random random_;
  std::map<std::string, Scene> pieces_;
  Assignments settings_;
};

}  // namespace navkiln::test
