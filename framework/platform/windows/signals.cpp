#include "signals.hpp"

#include <atomic>
#include <csignal>
#include <cstdlib>

#include "win32.hpp"

namespace navkiln {
namespace {

CrashReport crash_report;
std::atomic<bool> has_crashed = false;

void write_from_handler(DWORD stream, std::string_view text) {
  DWORD written = 0;
  WriteFile(GetStdHandle(stream), text.data(), static_cast<DWORD>(text.size()), &written, nullptr);
}

// Threads that share a fault crash together. The first speaks, and ends the others.
void on_crash(int /*signal*/) {
  if (has_crashed.exchange(true)) Sleep(INFINITE);
  write_from_handler(STD_ERROR_HANDLE, crash_report.error);
  write_from_handler(STD_OUTPUT_HANDLE, crash_report.output);
  TerminateProcess(GetCurrentProcess(), crash_report.status);
}

// The default action of a raised signal is the status 3, which would pass for a crash.
void on_interrupt(int signal) {
  std::signal(signal, [](int) { TerminateProcess(GetCurrentProcess(), CONTROL_C_EXIT); });
  HeldInterrupts::take(signal);
}

LONG WINAPI report_exception(EXCEPTION_POINTERS* /*exception*/) {
  on_crash(SIGSEGV);
  return EXCEPTION_EXECUTE_HANDLER;
}

LONG WINAPI end_by_exception(EXCEPTION_POINTERS* exception) {
  TerminateProcess(GetCurrentProcess(), exception->ExceptionRecord->ExceptionCode);
  return EXCEPTION_EXECUTE_HANDLER;
}

}  // namespace

void reclaim_signals() { std::signal(SIGINT, SIG_DFL); }

// The C runtime calls the handler on a thread of its own, once.
void finish_writes_before_interrupts() {
  for (const int signal : {SIGINT, SIGBREAK}) std::signal(signal, on_interrupt);
}

void report_crashes(const CrashReport& report) {
  crash_report = report;
  SetUnhandledExceptionFilter(report_exception);
  std::signal(SIGABRT, on_crash);
}

void crash_quietly() {
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
  SetUnhandledExceptionFilter(end_by_exception);
  std::signal(SIGABRT,
              [](int) { TerminateProcess(GetCurrentProcess(), STATUS_STACK_BUFFER_OVERRUN); });
}

// Windows has no signal for either.
void survive_file_size_limit() {}
void survive_broken_pipes() {}

}  // namespace navkiln
