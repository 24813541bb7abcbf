#pragma once

#include <functional>
#include <navkiln/context.hpp>
#include <navkiln/scene.hpp>
#include <string>

namespace navkiln::models {

struct Job {
  std::string path;
  std::string library;          // the one that may crash
  std::size_t size = 0;         // of the file and its buffers, in bytes
  std::function<Scene()> read;  // its triangles, parts, convention and files come back
};

// Reads in a child process. Some damaged files crash Assimp or Draco, or make them loop or allocate
// without end; each of these becomes an `Error`. Assimp's global logger is the child's own too.
Scene read_apart(const Job& job, Context& context);

}  // namespace navkiln::models
