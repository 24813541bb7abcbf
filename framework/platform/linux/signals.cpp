#include "signals.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>

namespace navkiln {
namespace {

constexpr std::array crash_signals{SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};

CrashReport crash_report;
std::atomic<bool> has_crashed = false;

void write_from_handler(int file, std::string_view text) {
  [[maybe_unused]] const ssize_t written = write(file, text.data(), text.size());
}

void on_crash(int /*signal*/) {
  // Threads that share a fault crash together. The first speaks, and ends the others.
  while (has_crashed.exchange(true)) pause();
  write_from_handler(STDERR_FILENO, crash_report.error);
  write_from_handler(STDOUT_FILENO, crash_report.output);
  _exit(crash_report.status);
}

void handle_if_default(int signal, void (*handler)(int), int flags) {
  struct sigaction action{};
  sigaction(signal, nullptr, &action);
  if (action.sa_handler != SIG_DFL) return;
  action.sa_handler = handler;
  action.sa_flags = flags;
  sigaction(signal, &action, nullptr);
}

}  // namespace

void reclaim_signals() {
  if (std::signal(SIGINT, SIG_DFL) == SIG_IGN) std::signal(SIGINT, SIG_IGN);
  std::signal(SIGPIPE, SIG_DFL);
}

void finish_writes_before_interrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    handle_if_default(signal, HeldInterrupts::take,
                      SA_RESETHAND | SA_RESTART);  // `nohup` has set one
  }
}

void report_crashes(const CrashReport& report) {
  crash_report = report;
  for (const int signal : crash_signals) handle_if_default(signal, on_crash, SA_RESTART);
}

void crash_quietly() {
  for (const int signal : crash_signals) std::signal(signal, SIG_DFL);
  const rlimit none{};
  setrlimit(RLIMIT_CORE, &none);
}

void survive_file_size_limit() { std::signal(SIGXFSZ, SIG_IGN); }
void survive_broken_pipes() { std::signal(SIGPIPE, SIG_IGN); }

}  // namespace navkiln
