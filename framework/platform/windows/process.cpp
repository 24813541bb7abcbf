#include "process.hpp"

#include <fmt/core.h>

#include <csignal>
#include <system_error>

#include "file_system.hpp"
#include "spawn.hpp"

namespace navkiln {
namespace {

std::string content_of(const Descriptor& file) {
  rewind(file);
  return read_all(file, SIZE_MAX / 2);
}

bool ends_within(const Handle& process, DWORD milliseconds) {
  return WaitForSingleObject(process.get(), milliseconds) != WAIT_TIMEOUT;
}

}  // namespace

bool start_detached(const Command& command) try {
  spawn({command});
  return true;
} catch (const std::system_error&) {
  return false;
}

std::string desktop_opener() { return "explorer"; }

// Through files, so that neither side ever waits for the other.
WorkerOutput run_worker_program(const WorkerCall& call, const Context& context) {
  constexpr DWORD patience_ms = 100;
  const Descriptor input = nameless_file();
  const Descriptor output = nameless_file();
  input.write_all(call.input);
  rewind(input);
  const Handle job = new_job(call.seconds, call.bytes);
  const Handle worker = spawn({{call.program}, &input, &output, nullptr, job.get()});
  while (!ends_within(worker, patience_ms)) context.stop_if_cancelled();
  return {content_of(output)};
}

Mailbox::Mailbox() : file_(nameless_file()) {}

Mailbox Mailbox::from_parent() { return Mailbox(Descriptor::checked(_dup(0))); }

void Mailbox::put(std::string_view bytes) const {
  rewind(file_);
  check(SetEndOfFile(handle_of(file_)));
  file_.write_all(bytes);
}

std::string Mailbox::get() const { return content_of(file_); }

ChildProcess::ChildProcess(const Command& command, const Mailbox& mailbox,
                           const std::vector<int>& processors)
    : job_(new_job()) {
  HANDLE own_end = nullptr;
  HANDLE other_end = nullptr;
  check(CreatePipe(&own_end, &other_end, nullptr, 1 << 16));
  output_ = descriptor_for(own_end);
  const Descriptor childs_end = descriptor_for(other_end);
  DWORD_PTR mask = 0;
  for (const int processor : processors) mask |= DWORD_PTR{1} << processor;
  process_ = spawn({command, &mailbox.file_, &childs_end, &childs_end, job_.get(), mask});
  id_ = static_cast<int>(GetProcessId(process_.get()));
}

ChildProcess::~ChildProcess() = default;

bool ChildProcess::wait_briefly() {
  constexpr DWORD patience_ms = 10;
  const bool is_running = !ends_within(process_, patience_ms);
  DWORD waiting = 0;
  PeekNamedPipe(handle_of(output_), nullptr, 0, nullptr, &waiting, nullptr);
  std::string block(waiting, '\0');
  if (waiting > 0) note_printed({block.data(), output_.read_some(block)});
  return is_running;
}

// A status from 0xC0000000 up is the exception that ended it.
ProcessEnd ChildProcess::finish() {
  TerminateJobObject(job_.get(), CONTROL_C_EXIT);
  ends_within(process_, INFINITE);
  DWORD status = 0;
  GetExitCodeProcess(process_.get(), &status);
  if (status == CONTROL_C_EXIT) return {SIGINT, "Interrupt", true};
  if (status >= 0xC0000000) return {SIGSEGV, fmt::format("Exception {:#x}", status)};
  return {.status = static_cast<int>(status)};
}

// Its job does that.
void end_with_parent() {}

}  // namespace navkiln
