#pragma once

#include <memory>
#include <navkiln/scene.hpp>
#include <optional>

namespace navkiln::jumps {

// The way of an agent's feet through the air: level as far as the brink, and then down a parabola.
struct Arc {
  Vec3 from;
  Vec3 to;           // lower than `from`, or at most a step higher
  double brink = 0;  // how far from `from` the fall begins, on the ground; short of `to`
};

// The part of an agent that must touch nothing.
struct Body {
  double half_width = 0;
  double bottom = 0;  // above the feet
  double top = 0;
};

// Knows where a scene's triangles, and the volumes that cut holes, leave room to jump.
class Airspace {
 public:
  explicit Airspace(const Scene& scene);
  Airspace(const Airspace&) = delete;
  Airspace& operator=(const Airspace&) = delete;
  ~Airspace();

  [[nodiscard]] bool is_clear(const Arc& arc, const Body& body);

 private:
  struct Index;

  const Scene& scene_;
  std::unique_ptr<Index> index_;
  std::optional<std::size_t> last_blocker_;  // it is likely to block the next arc too
};

}  // namespace navkiln::jumps
