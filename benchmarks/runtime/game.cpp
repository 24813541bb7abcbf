// Prints the microseconds of a path, an edit and a crowd's step on a mesh file. It is built on the
// runtime and on the shared library, which compare.sh sets side by side.
#include <chrono>
#include <cstdio>
#include <navkiln/crowd.hpp>

namespace navkiln::bench {
namespace {

constexpr int trips = 1000;
constexpr int agents = 200;
constexpr int edits = 100;
constexpr int steps = 150;

template <class Work>
double microseconds_for_each(int count, const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < count; ++i) work(i);
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start)
             .count() /
         count;
}

void measure(const char* file) {
  const World world(MeshSet::load(file));
  const Vec3 centre = world.random_points(1, {.seed = 1}).front().position;
  const auto places =
      world.random_points(2 * trips, {.seed = 1, .centre = centre, .reachable = true});
  Path path;
  const double path_time = microseconds_for_each(trips, [&](int i) {
    world.find_path(places[2 * i].position, places[2 * i + 1].position, {}, path);
  });

  World edited = world.instance();
  const double edit_time = microseconds_for_each(edits, [&](int i) {
    edited.add(std::to_string(i), shape::Box{places[i].position, {1, 2, 1}, 30});
  });

  Crowd crowd(world);
  for (int i = 0; i < agents; ++i)
    crowd.set_destination(crowd.add(places[2 * i].position), places[2 * i + 1].position);
  const double step_time = microseconds_for_each(steps, [&](int) { crowd.step(); });
  std::printf("%f %f %f\n", path_time, edit_time, step_time);
}

}  // namespace
}  // namespace navkiln::bench

int main(int argc, char** argv) try {
  if (argc != 2) throw navkiln::Error("give one mesh file");
  navkiln::bench::measure(argv[1]);
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 2;
}
