#pragma once

#include <functional>
#include <navkiln/context.hpp>
#include <navkiln/scene.hpp>
#include <string>

namespace navkiln::models {

struct Job {
  std::string path;
  std::size_t size = 0;         // of the file and its buffers, in bytes
  std::function<Scene()> read;  // its vertices, triangles and parts come back
};

// Reads in a child process. Draco's decoder takes no limits, and damaged data can crash it or make
// it loop or allocate without end; each of these becomes an `Error`.
Scene read_apart(const Job& job, Context& context);

}  // namespace navkiln::models
