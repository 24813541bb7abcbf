#include "process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstring>
#include <system_error>
#include <thread>

#include "file_system.hpp"
#include "spawn.hpp"
#include "system.hpp"

namespace navkiln {
namespace {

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

}  // namespace

bool start_detached(const Command& command) try {
  // In a session of its own, it outlives Ctrl-C.
  std::thread(reap, spawn(command, {no_stream, no_stream, no_stream}, POSIX_SPAWN_SETSID)).detach();
  return true;
} catch (const std::system_error&) {
  return false;
}

// Without a desktop, xdg-open would start a text browser on this terminal.
std::string desktop_opener() {
  const bool has_desktop =
      !environment_variable("DISPLAY").empty() || !environment_variable("WAYLAND_DISPLAY").empty();
  return has_desktop ? "xdg-open" : "";
}

Mailbox::Mailbox() : file_(Descriptor::checked(memfd_create("navkiln-mailbox", MFD_CLOEXEC))) {}

Mailbox Mailbox::from_parent() {
  return Mailbox(Descriptor::checked(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)));
}

void Mailbox::put(std::string_view bytes) const {
  if (lseek(file_.get(), 0, SEEK_SET) != 0 || ftruncate(file_.get(), 0) != 0) throw_errno();
  file_.write_all(bytes);
}

std::string Mailbox::get() const {
  if (lseek(file_.get(), 0, SEEK_SET) != 0) throw_errno();
  return read_all(file_, SIZE_MAX / 2);
}

// What the child prints goes down a pipe, whose closing tells it that its parent is gone.
ChildProcess::ChildProcess(const Command& command, const Mailbox& mailbox,
                           const std::vector<int>& processors) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw_errno();
  output_ = Descriptor(ends[0]);
  const Descriptor childs_end(ends[1]);
  const Pinned pinned(processors);
  id_ = spawn(command, {mailbox.file_.get(), ends[1], ends[1]}, POSIX_SPAWN_SETPGROUP);
}

ChildProcess::~ChildProcess() {
  if (id_ == 0) return;
  kill(-id_, SIGKILL);
  reap(id_);
}

bool ChildProcess::wait_briefly() {
  constexpr int patience_ms = 10;
  const bool is_running = !has_ended(id_);
  pollfd watched{.fd = output_.get(), .events = POLLIN};
  if (poll(&watched, 1, patience_ms) <= 0) return is_running;
  std::array<char, 1 << 16> block{};
  const ssize_t count = read(output_.get(), block.data(), block.size());
  if (count > 0) {
    note_printed({block.data(), static_cast<std::size_t>(count)});
  } else {
    std::this_thread::sleep_for(std::chrono::microseconds(200));  // it is about to end
  }
  return is_running;
}

ProcessEnd ChildProcess::finish() {
  kill(-id_, SIGKILL);
  const int status = reap(std::exchange(id_, 0));
  if (!WIFSIGNALED(status)) return {.status = WEXITSTATUS(status)};
  const int signal = WTERMSIG(status);
  return {signal, strsignal(signal),
          signal == SIGKILL || signal == SIGTERM || signal == SIGINT || signal == SIGHUP};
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

}  // namespace navkiln
