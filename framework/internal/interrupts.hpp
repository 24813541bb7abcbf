#pragma once

namespace navkiln {

// Ctrl-C, SIGTERM and SIGHUP still end the process at once, unless files are being replaced. Then
// they wait for that, so that no half of the work is left lying about. A second one does not wait.
// Only a program calls this: the library leaves its host's signals alone.
void finish_writes_before_interrupts();

// While one of these lives, such an interrupt waits.
class HeldInterrupts {
 public:
  HeldInterrupts();
  HeldInterrupts(const HeldInterrupts&) = delete;
  HeldInterrupts& operator=(const HeldInterrupts&) = delete;
  ~HeldInterrupts();
};

}  // namespace navkiln
