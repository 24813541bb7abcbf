#include "changing_level.hpp"

#include <fmt/core.h>

#include <array>

#include "builder.hpp"

namespace navkiln::test {
namespace {

constexpr std::array names{"crate 1", "crate 2",   "table", "plank",  "ramp",
                           "annex",   "mud patch", "wall",  "ledge",  "hall end",
                           "chamber", "sky",       "east",  "crate 3"};

Scene block(Vec3 base, Vec3 size, double yaw = 0) {
  levels::Builder builder;
  builder.box(base, size, yaw);
  return builder.finish();
}

// A block across several tiles, whose far end is a piece of its own.
Scene hall(bool is_end) {
  Scene scene = block({-2, 0, 7}, {17, 4, 4});
  std::erase_if(scene.triangles, [&](const SceneTriangle& triangle) {
    const auto is_at_end = [&](VertexId vertex) { return scene.vertices[vertex].x > 6; };
    return std::ranges::all_of(triangle.vertices, is_at_end) != is_end;
  });
  return scene;
}

Scene inside_out(Scene scene) {
  for (SceneTriangle& triangle : scene.triangles)
    std::swap(triangle.vertices[1], triangle.vertices[2]);
  return scene;
}

Scene floor_of(const levels::Rectangle& rectangle, double height = 0) {
  levels::Builder builder;
  builder.floor(rectangle, height);
  return builder.finish();
}

}  // namespace

Scene joined(const std::map<std::string, Scene>& pieces) {
  Scene all;
  for (const auto& [name, piece] : pieces) {
    const VertexId first = all.vertices.next_id();
    const PartId part = all.parts.add({{name}});
    all.vertices.insert(all.vertices.end(), piece.vertices.begin(), piece.vertices.end());
    for (const SceneTriangle& triangle : piece.triangles) {
      const auto& [a, b, c] = triangle.vertices;
      all.triangles.push_back({{first + a.value, first + b.value, first + c.value}, part});
    }
  }
  return all;
}

ChangingLevel::ChangingLevel(std::uint64_t seed)
    : random_(seed),
      pieces_{{"west", floor_of({-12, -10, 7, 11})}, {"east", make("east")}, {"hall", hall(false)}},
      settings_{fmt::format("grid.tile={}", 16 + 8 * random_.below(3)), "areas.mud=['mud*']"} {
  const auto maybe = [&](double chance, const Assignments& more) {
    if (random_.chance(chance)) settings_.insert(settings_.end(), more.begin(), more.end());
  };
  maybe(0.3, {"agent.radius=0.3"});
  maybe(0.3, {"agents.ogre.radius=0.9"});
  maybe(0.3, {"walls.use=cells"});
  maybe(0.25, {"detail.use=flat", "filters.use=steps,ledges,solids"});  // storeys may touch
  maybe(0.3, {"islands.min_area=30"});
  maybe(0.15, {"passes.use=jump-links,islands"});
  maybe(0.5, {"links=[{name='ferry', from=[5,0,-5], to=[12,0,-5]}, "
              "{name='ladder', from=[-8,0,-6], to=[-4,2.5,-4]}, "
              "{name='leap', from=[5,0,0], to=[11,0,0], area='jump'}]"});
  maybe(0.3, {"volumes=[{box={centre=[-6,0,0], size=[3,2,3]}}, "
              "{cylinder={base=[0,-1,-4], radius=3, height=2}, area='bog'}]"});
  maybe(0.1, {"volumes=[{box={centre=[0,0,0], size=[9,2,3]}, tags=['locked']}]"});
  for (int i = 0; i < 8; ++i) change();
}

Vec3 ChangingLevel::place() { return {random_.between(-13, 17), 0, random_.between(-11, 12)}; }

std::string ChangingLevel::change() {
  std::string name = names[random_.below(names.size())];
  if (pieces_.contains(name) && random_.chance(0.6)) {
    pieces_.erase(name);
  } else {
    pieces_[name] = make(name);
  }
  return name;
}

Scene ChangingLevel::make(const std::string& name) {
  if (name == "east") return floor_of({9, -10, 16, 11});
  if (name == "hall end") return hall(true);
  if (name == "chamber") return inside_out(block({-6, 0.05, 7}, {7, 3, 3.5}));
  if (name == "sky") return block({2, -3, 0}, {44, 14, 40});
  if (name == "ledge") return block({-4, 2.3, -4}, {random_.between(1.4, 9), 0.2, 1.5});
  const Vec3 at = place();
  const double yaw = random_.between(0, 180);
  const double size = random_.between(1, 5);
  if (name == "table") return block(at + Vec3{0, 2.4, 0}, {3 * size, 0.2, 1.3}, yaw);
  if (name == "plank") return block({8, 0, at.z}, {6, 0.1, 0.5 + size}, yaw / 8);
  if (name == "wall") return block(at, {4 * size, 3, 0.3}, yaw);
  if (name == "annex") return floor_of({at.x, -10 - 2 * size, at.x + 2 * size, -10});
  if (name == "mud patch") return floor_of({at.x, at.z, at.x + size, at.z + size}, 0.02);
  if (name != "ramp") return block(at, {size, random_.between(0.3, 4), size}, yaw);
  levels::Builder builder;
  builder.ramp(at, {-4, 2.5, -4}, 1 + size / 2);
  return builder.finish();
}

}  // namespace navkiln::test
