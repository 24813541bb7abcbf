#include "interrupts.hpp"

#include <atomic>
#include <csignal>

namespace navkiln {
namespace {

std::atomic<int> holders = 0;
std::atomic<int> held_signal = 0;

// The signal's action is the default again by now, so raising it ends the process.
void end_if_interrupted() {
  if (held_signal != 0) std::raise(held_signal);
}

void on_interrupt(int signal) {
  held_signal = signal;
  if (holders == 0) end_if_interrupted();
}

}  // namespace

void finish_writes_before_interrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action{};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler != SIG_DFL) continue;  // as `nohup` has set it
    action.sa_handler = on_interrupt;
    action.sa_flags = SA_RESETHAND | SA_RESTART;
    sigaction(signal, &action, nullptr);
  }
}

HeldInterrupts::HeldInterrupts() {
  if (holders++ == 0) end_if_interrupted();  // another thread may be just handling one
}

HeldInterrupts::~HeldInterrupts() {
  if (--holders == 0) end_if_interrupted();
}

}  // namespace navkiln
