#include "apart.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <fstream>
#include <system_error>

#include "common/bytes.hpp"

namespace navkiln::models {
namespace {

// The child's answer is its size, one of these, and the scene or the message.
enum class Answer : std::uint8_t { scene, error, no_memory };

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
  std::string bytes(1, static_cast<char>(Answer::scene));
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

// Far more than a sound file of this size takes, even a compressed one with many instances.
// False if the host allows less memory than that.
bool limit_resources(rlim_t size) {
  const auto limit = [](auto resource, rlim_t most) {
    rlimit both{};
    if (getrlimit(resource, &both) == 0 && both.rlim_cur < most) return false;
    both = {most, most};
    return setrlimit(resource, &both) == 0;
  };
  limit(RLIMIT_CORE, 0);
  limit(RLIMIT_CPU, 10 + size / 250'000);
  rlim_t pages = 0;
  return std::ifstream("/proc/self/statm") >> pages &&
         limit(RLIMIT_AS, pages * sysconf(_SC_PAGESIZE) + (rlim_t{4} << 30) + 200 * size);
}

[[noreturn]] void serve(const Job& job, int pipe) noexcept {
  // The host's handlers and its terminal are not for the child's last words.
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) std::signal(signal, SIG_DFL);
  close(STDERR_FILENO);
  const bool has_ample_memory = limit_resources(job.size);
  std::string answer;
  try {
    answer = encode(job.read());
  } catch (const Error& error) {
    answer = static_cast<char>(Answer::error) + std::string(error.what());
  } catch (const std::bad_alloc&) {
    answer = static_cast<char>(has_ample_memory ? Answer::error : Answer::no_memory) + job.path +
             ": " + job.library +
             " ran out of memory\n"
             "allow more memory, or export less of the level; if the file is small, it is damaged";
  } catch (...) {
    _exit(1);
  }
  std::string size;
  kit::append_bytes(size, answer.size());
  for (std::string_view rest : {std::string_view(size), std::string_view(answer)}) {
    while (!rest.empty()) {
      const ssize_t written = write(pipe, rest.data(), rest.size());
      if (written < 0 && errno != EINTR) _exit(1);
      if (written > 0) rest.remove_prefix(written);
    }
  }
  _exit(0);
}

class Child {
 public:
  explicit Child(const Job& job) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category());
    process_ = fork();
    if (process_ == 0) {
      close(ends[0]);
      serve(job, ends[1]);
    }
    const int fault = errno;
    close(ends[1]);
    pipe_ = ends[0];
    if (process_ > 0) return;
    close(pipe_);
    throw std::system_error(fault, std::generic_category(),
                            "starting a process for " + job.library);
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    close(pipe_);
    if (waitpid(process_, nullptr, WNOHANG) != 0) return;
    kill(process_, SIGKILL);
    while (waitpid(process_, nullptr, 0) < 0 && errno == EINTR) {
    }
  }

  // False if the child dies first.
  bool receive(void* data, std::size_t size, const Context& context) const {
    constexpr int patience_ms = 100;
    for (std::size_t done = 0; done < size;) {
      context.stop_if_cancelled();
      pollfd ready{.fd = pipe_, .events = POLLIN};
      if (poll(&ready, 1, patience_ms) <= 0) continue;
      const ssize_t count = read(pipe_, static_cast<char*>(data) + done, size - done);
      if (count == 0 || (count < 0 && errno != EINTR)) return false;
      if (count > 0) done += count;
    }
    return true;
  }

 private:
  pid_t process_ = 0;
  int pipe_ = -1;
};

}  // namespace

Scene read_apart(const Job& job, Context& context) {
  const Child child(job);
  std::size_t size = 0;
  const bool answered = child.receive(&size, sizeof(size), context);
  std::string answer(answered ? size : 0, '\0');
  if (!answered || !child.receive(answer.data(), size, context)) {
    throw Error(
        job.path + ": " + job.library + " crashed on this file, or ran out of time or memory",
        "the file is most likely damaged: export it again");
  }
  kit::ByteReader bytes(job.path, answer);
  const auto kind = bytes.read<Answer>("the answer");
  if (kind == Answer::error) throw Error(answer.substr(1));
  if (kind == Answer::no_memory) throw PluginError(answer.substr(1));
  return decode(bytes);
}

}  // namespace navkiln::models
