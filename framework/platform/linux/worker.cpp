#include <poll.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include <cerrno>
#include <csignal>
#include <tuple>

#include "process.hpp"
#include "spawn.hpp"

namespace navkiln {
namespace {

class Worker {
 public:
  // Unlike a pipe, a socket can be written to without the risk of SIGPIPE in the host.
  explicit Worker(const std::string& program) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) throw_errno();
    socket_ = Descriptor(ends[0]);
    const Descriptor workers_end(ends[1]);
    id_ = spawn({program}, {ends[1], ends[1], no_stream});
  }
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker() {
    if (!has_ended(id_)) kill(id_, SIGKILL);
    reap(id_);
  }

  // False if it has inherited a lower limit, which then stays.
  [[nodiscard]] bool limit(decltype(RLIMIT_AS) resource, rlim_t most) const {
    rlimit both{};
    if (prlimit(id_, resource, nullptr, &both) == 0 && both.rlim_cur < most) return false;
    both = {most, most};
    prlimit(id_, resource, &both, nullptr);
    return true;
  }

  // Gives its output once that ends. It may write before it has read all.
  [[nodiscard]] std::string exchange(std::string_view input, const Context& context) const {
    constexpr int patience_ms = 100;
    std::string output;
    std::vector<char> block(1 << 16);
    for (bool is_sending = true;;) {
      context.stop_if_cancelled();
      pollfd ready{.fd = socket_.get(),
                   .events = static_cast<short>(POLLIN | (is_sending ? POLLOUT : 0))};
      if (poll(&ready, 1, patience_ms) <= 0) continue;
      if (is_sending) is_sending = send_some(input);
      const ssize_t count = recv(socket_.get(), block.data(), block.size(), MSG_DONTWAIT);
      if (count == 0 || (count < 0 && !may_try_again())) return output;
      if (count > 0) output.append(block.data(), count);
    }
  }

 private:
  static bool may_try_again() { return errno == EAGAIN || errno == EINTR; }

  // False once there is nothing more to send, or no one to send it to.
  bool send_some(std::string_view& input) const {
    const ssize_t count =
        send(socket_.get(), input.data(), input.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (count < 0) return may_try_again();
    input.remove_prefix(count);
    if (input.empty()) shutdown(socket_.get(), SHUT_WR);
    return !input.empty();
  }

  Descriptor socket_;
  int id_ = 0;
};

}  // namespace

// The limits are in force before the worker has any input.
WorkerOutput run_worker_program(const WorkerCall& call, const Context& context) {
  const Worker worker(call.program);
  std::ignore = worker.limit(RLIMIT_CORE, 0);
  if (call.seconds > 0) std::ignore = worker.limit(RLIMIT_CPU, call.seconds);
  // A sanitizer reserves terabytes of addresses.
  const bool has_memory =
      NAVKILN_SANITIZER || call.bytes == 0 || worker.limit(RLIMIT_AS, call.bytes);
  return {worker.exchange(call.input, context), !has_memory};
}

}  // namespace navkiln
