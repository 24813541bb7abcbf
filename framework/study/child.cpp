#include "child.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sched.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstring>
#include <navkiln/error.hpp>
#include <thread>

#include "descriptor.hpp"
#include "encoding.hpp"
#include "machine.hpp"

namespace navkiln::study {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int watch_interval_ms = 10;
constexpr std::size_t longest_quote = 300;

[[noreturn]] void fail_to_start(int code) {
  throw Error(fmt::format("cannot start a run: {}", std::strerror(code)),
              "check the limits on processes, open files and memory");
}

void rewrite(int file, std::string_view bytes) {
  if (ftruncate(file, 0) != 0) fail_to_start(errno);
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t count = pwrite(file, bytes.data() + done, bytes.size() - done, done);
    if (count < 0) fail_to_start(errno);
    done += count;
  }
}

std::string content_of(int file) {
  std::string bytes;
  std::array<char, 1 << 16> block{};
  while (true) {
    const ssize_t count = pread(file, block.data(), block.size(), bytes.size());
    if (count <= 0) return bytes;
    bytes.append(block.data(), count);
  }
}

// Confines this thread, and so what it starts, to some processors while it lives.
class Pinned {
 public:
  explicit Pinned(const std::vector<int>& processors) {
    sched_getaffinity(0, sizeof earlier_, &earlier_);
    cpu_set_t chosen{};
    for (const int processor : processors) CPU_SET(processor, &chosen);
    if (!processors.empty()) sched_setaffinity(0, sizeof chosen, &chosen);
  }
  Pinned(const Pinned&) = delete;
  Pinned& operator=(const Pinned&) = delete;
  ~Pinned() { sched_setaffinity(0, sizeof earlier_, &earlier_); }

 private:
  cpu_set_t earlier_{};
};

// The child leads a process group, so that it can be ended with all that it starts.
pid_t spawn(Names command, int input, int output) {
  std::vector<char*> words;
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, output, STDERR_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t child = 0;
  const int code = posix_spawn(&child, words[0], &files, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (code != 0) fail_to_start(code);
  return child;
}

// The child is left unreaped, so that its number cannot pass to another process yet.
bool has_ended(pid_t child) {
  siginfo_t info{};
  return waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

// Waits a moment for output, and keeps the end of it.
void listen(int output, std::string& printed) {
  pollfd watched{.fd = output, .events = POLLIN};
  if (poll(&watched, 1, watch_interval_ms) <= 0) return;
  std::array<char, 1 << 16> block{};
  const ssize_t count = read(output, block.data(), block.size());
  if (count <= 0) {
    std::this_thread::sleep_for(std::chrono::microseconds(200));  // it is about to end
    return;
  }
  printed.append(block.data(), count);
  if (printed.size() > longest_quote) printed.erase(0, printed.size() - longest_quote);
}

Outcome over_memory(Limits limits) {
  return {.status = "out_of_memory",
          .reason = fmt::format("it took over {:g} MB (limits.megabytes)", limits.megabytes)};
}

// Returns when the child has ended, or with the limit that it has broken.
std::optional<Outcome> watch(pid_t child, int output, Limits limits, std::string& printed) {
  const Clock::time_point start = Clock::now();
  const std::string status_file = fmt::format("/proc/{}/status", child);
  while (!has_ended(child)) {
    listen(output, printed);
    if (std::chrono::duration<double>(Clock::now() - start).count() > limits.seconds) {
      return Outcome{.status = "timed_out",
                     .reason = fmt::format("it took over {:g} s (limits.seconds)", limits.seconds)};
    }
    if (system_megabytes(status_file, "VmHWM") > limits.megabytes) return over_memory(limits);
  }
  listen(output, printed);
  return std::nullopt;
}

std::string last_words(std::string printed) {
  printed.erase(printed.find_last_not_of(" \r\n") + 1);
  printed.erase(0, printed.rfind('\n') + 1);
  return printed.empty() ? "" : "; it last printed: " + to_utf8(printed);
}

Outcome outcome_of(int status, int file, const std::string& printed) {
  if (WIFSIGNALED(status)) {
    const int signal = WTERMSIG(status);
    const bool from_outside =
        signal == SIGKILL || signal == SIGTERM || signal == SIGINT || signal == SIGHUP;
    return {
        .status = from_outside ? interrupted : "crashed",
        .reason = fmt::format("{} (signal {}){}", strsignal(signal), signal, last_words(printed))};
  }
  try {
    return decode_outcome(content_of(file));
  } catch (const std::exception&) {
    return {.status = "crashed",
            .reason = fmt::format("it exited with status {} and no result{}", WEXITSTATUS(status),
                                  last_words(printed))};
  }
}

void end_with_parent() {
  std::thread([pipe = dup(STDERR_FILENO)] {
    pollfd watched{.fd = pipe};
    while (poll(&watched, 1, -1) <= 0) continue;
    kill(-getpid(), SIGTERM);  // which lets a file be finished
    std::this_thread::sleep_for(std::chrono::seconds(2));
    kill(-getpid(), SIGKILL);
  }).detach();
}

}  // namespace

Outcome run_in_child(const Names& command, const Job& job, Limits limits,
                     const std::vector<int>& processors) {
  const Descriptor file(memfd_create("navkiln-run", MFD_CLOEXEC));
  std::array<int, 2> ends{};
  if (file.get() < 0 || pipe2(ends.data(), O_CLOEXEC) != 0) fail_to_start(errno);
  const Descriptor output(ends[0]);
  pid_t child = 0;
  {
    const Descriptor childs_end(ends[1]);
    rewrite(file.get(), encode(job));
    const Pinned pinned(processors);
    child = spawn(command, file.get(), childs_end.get());
  }

  std::string printed;
  const std::optional<Outcome> broken_limit = watch(child, output.get(), limits, printed);
  kill(-child, SIGKILL);
  int status = 0;
  waitpid(child, &status, 0);

  Outcome outcome = broken_limit ? *broken_limit : outcome_of(status, file.get(), printed);
  // A short run can pass the limit between two looks.
  if (outcome.figures["process_mb"] > limits.megabytes) outcome = over_memory(limits);
  outcome.figures.erase("process_mb");
  outcome.limits = limits;
  return outcome;
}

void serve_parent(const std::function<Outcome(const Job&)>& work) {
  Job job;
  try {
    job = decode_job(content_of(STDIN_FILENO));
  } catch (const std::exception&) {
    throw Error("this command is for a study's own child processes", "run `navkiln compare`");
  }
  rewrite(STDIN_FILENO, {});
  end_with_parent();
  // The parent names the signal of a crash, and a study should not fill the disk with core files.
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) std::signal(signal, SIG_DFL);
  const rlimit none{};
  setrlimit(RLIMIT_CORE, &none);

  Outcome outcome = work(job);
  outcome.figures["process_mb"] = system_megabytes("/proc/self/status", "VmHWM");
  rewrite(STDIN_FILENO, encode(outcome));
}

}  // namespace navkiln::study
