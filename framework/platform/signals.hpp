#pragma once

#include <string_view>

// Only a program sets what signals do: the library leaves its host's alone.
namespace navkiln {

// Takes Ctrl-C and broken pipes back from an interpreter that the program runs in.
void reclaim_signals();

// Ctrl-C, SIGTERM and SIGHUP still end the process at once, unless files are being replaced. Then
// they wait for that, so that no half of the work is left lying about. A second one does not wait.
void finish_writes_before_interrupts();

// While one of these lives, such an interrupt waits.
class HeldInterrupts {
 public:
  HeldInterrupts();
  HeldInterrupts(const HeldInterrupts&) = delete;
  HeldInterrupts& operator=(const HeldInterrupts&) = delete;
  ~HeldInterrupts();

  // Whether one waits now. Long work then gives up, and tidies what it has begun.
  [[nodiscard]] static bool has_one_waiting();

  // The handler of those signals.
  static void take(int signal);
};

// What a process writes as it crashes, and its exit status. The texts must last as long as it does.
struct CrashReport {
  std::string_view error;   // for standard error
  std::string_view output;  // for standard output
  int status = 1;
};

// Leaves alone what a sanitizer has set.
void report_crashes(const CrashReport& report);

// Lets a crash end the process by its signal, for the parent to name, and with no core file.
void crash_quietly();

// Makes these failed writes, where they would end the process.
void survive_file_size_limit();
void survive_broken_pipes();

}  // namespace navkiln
