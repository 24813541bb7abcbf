// The reader's worker: it takes one file on standard input, and writes its scene.
#include <iostream>
#include <iterator>

#include "assimp_loading.hpp"
#include "reader/assimp/formats.hpp"
#include "reader/assimp/worker_call.hpp"

namespace navkiln::models {
namespace {

Scene read(const WorkerJob& job) {
  if (job.format == ".fbx") return load(check_fbx(job.request));
  if (job.format == ".stl") return load(check_stl(job.request));
  if (job.format == ".dae") return load(check_dae(job.request));
  return read_draco_gltf(job.request, job.format);
}

}  // namespace
}  // namespace navkiln::models

int main() try {
  std::ios::sync_with_stdio(false);
  std::cout << navkiln::models::greeting << std::flush;
  const std::string input(std::istreambuf_iterator<char>(std::cin), {});
  return std::cout << navkiln::models::answer_job(input, navkiln::models::read) << std::flush ? 0
                                                                                              : 1;
} catch (...) {
  return 1;
}
