#include <atomic>
#include <csignal>

#include "signals.hpp"

namespace navkiln {
namespace {

std::atomic<int> holders = 0;
std::atomic<int> held_signal = 0;

// The signal's action is the default again by now, so raising it ends the process.
void end_if_interrupted() {
  if (held_signal != 0) std::raise(held_signal);
}

}  // namespace

HeldInterrupts::HeldInterrupts() {
  if (holders++ == 0) end_if_interrupted();  // another thread may be just handling one
}

HeldInterrupts::~HeldInterrupts() {
  if (--holders == 0) end_if_interrupted();
}

bool HeldInterrupts::has_one_waiting() { return held_signal != 0; }

void HeldInterrupts::take(int signal) {
  held_signal = signal;
  if (holders == 0) end_if_interrupted();
}

}  // namespace navkiln
