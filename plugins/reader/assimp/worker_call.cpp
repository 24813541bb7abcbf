#include "worker_call.hpp"

#include <navkiln/kit/bytes.hpp>

namespace navkiln::models {
namespace {

// The header of the worker's output, which the scene or a message follows.
struct Answer {
  enum Kind : std::uint8_t { scene, error, no_memory };
  std::uint64_t kind = scene;
  std::uint64_t size = 0;  // of the rest, so that an output that was cut short shows
};

template <class List>
void put_list(std::string& bytes, const List& list) {
  kit::append_bytes(bytes, list.size());
  for (const auto& item : list) kit::append_bytes(bytes, item);
}

template <class List>
void get_list(kit::ByteReader& bytes, List& list) {
  list.resize(bytes.read<std::size_t>("a list"));
  for (auto& item : list) item = bytes.read<typename List::value_type>("a list");
}

std::string encode(const Scene& scene) {
  std::string bytes;
  put_list(bytes, scene.vertices);
  put_list(bytes, scene.triangles);
  kit::append_bytes(bytes, scene.convention);
  kit::append_bytes(bytes, scene.files.size());
  for (const std::string& file : scene.files) put_list(bytes, file);
  for (const Part& part : scene.parts) {
    kit::append_bytes(bytes, part.two_sided);
    kit::append_bytes(bytes, part.names.size());
    for (const std::string& name : part.names) put_list(bytes, name);
  }
  return bytes;
}

Scene decode(kit::ByteReader& bytes) {
  Scene scene;
  get_list(bytes, scene.vertices);
  get_list(bytes, scene.triangles);
  scene.convention = bytes.read<Convention>("the convention");
  scene.files.resize(bytes.read<std::size_t>("the files"));
  for (std::string& file : scene.files) get_list(bytes, file);
  while (bytes.left() > 0) {
    Part& part = scene.parts.emplace_back();
    part.two_sided = bytes.read<bool>("a part");
    part.names.resize(bytes.read<std::size_t>("a part"));
    for (std::string& name : part.names) get_list(bytes, name);
  }
  return scene;
}

}  // namespace

Scene read_in_worker(const WorkerJob& job, Context& context) {
  std::string input;
  put_list(input, job.format);
  put_list(input, job.request.path);
  input += job.request.content;
  // Far more than a sound file of this size takes, even a compressed one with many instances.
  const WorkerOutput output =
      context.run_worker({.program = "assimp",
                          .input = input,
                          .seconds = 10 + job.size / 250'000,
                          .bytes = (std::uint64_t{4} << 30) + 200 * job.size});

  const std::string subject = job.request.path + ": " + job.library;
  if (!output.bytes.starts_with(greeting)) {
    throw PluginError(subject + " could not be started for this file",
                      "`ldd` on lib/navkiln/workers/assimp shows any library that it lacks; else "
                      "allow more memory");
  }
  kit::ByteReader bytes(job.request.path, output.bytes, greeting.size());
  const auto answer = bytes.left() >= sizeof(Answer) ? bytes.read<Answer>("the answer")
                                                     : Answer{.size = UINT64_MAX};
  if (answer.size != bytes.left()) {
    throw Error(subject + " crashed on this file, or ran out of time or memory",
                "the file is most likely damaged: export it again");
  }
  if (answer.kind == Answer::scene) return decode(bytes);
  if (answer.kind == Answer::error) throw Error(output.bytes.substr(bytes.position()));
  const std::string no_memory =
      subject +
      " ran out of memory\n"
      "allow more memory, or export less of the level; if the file is small, it is damaged";
  if (output.had_less_memory) throw PluginError(no_memory);
  throw Error(no_memory);
}

std::string answer_job(std::string_view input, Scene (*read)(const WorkerJob&)) {
  kit::ByteReader bytes("the worker's input", input);
  Answer answer;
  std::string body;
  try {
    WorkerJob job;
    get_list(bytes, job.format);
    get_list(bytes, job.request.path);
    job.request.content = input.substr(bytes.position());
    body = encode(read(job));
  } catch (const Error& error) {
    answer.kind = Answer::error;
    body = error.what();
  } catch (const std::bad_alloc&) {
    answer.kind = Answer::no_memory;
  }
  answer.size = body.size();
  std::string output;
  kit::append_bytes(output, answer);
  return output + body;
}

}  // namespace navkiln::models
