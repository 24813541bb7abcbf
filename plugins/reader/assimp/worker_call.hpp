#pragma once

#include <navkiln/stages/reader.hpp>
#include <string>
#include <string_view>

// Some damaged files crash Assimp or Draco, or make them loop or allocate without end. So those two
// run in the program in worker/, and each such end becomes an `Error`.
namespace navkiln::models {

struct WorkerJob {
  std::string format;  // such as ".fbx"
  ReadRequest request;
  std::string library;   // the one that may crash
  std::size_t size = 0;  // of the file and its buffers, in bytes
};

// The scene has triangles, parts, a convention and files.
Scene read_in_worker(const WorkerJob& job, Context& context);

// The worker writes this at once, so that one which cannot start is told from one that crashes.
inline constexpr std::string_view greeting = "ready\n";

// What it writes after that, for its input.
std::string answer_job(std::string_view input, Scene (*read)(const WorkerJob&));

}  // namespace navkiln::models
