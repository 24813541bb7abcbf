#pragma once

#include <cstdint>
#include <memory>
#include <navkiln/context.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "descriptor.hpp"

// Other programs. They are spawned, never forked: a fork of a process with threads can deadlock.
// Failures throw `std::system_error`.
namespace navkiln {

using Command = std::vector<std::string>;

// Finds the program on PATH, and lets it outlive this one. False if it cannot be started.
bool start_detached(const Command& command);

// The program that opens an address in the user's browser. Empty if there is no desktop.
std::string desktop_opener();

// `call.program` is a path. It asks `context` now and then whether to stop.
WorkerOutput run_worker_program(const WorkerCall& call, const Context& context);

// A file in memory, through which a parent and its child pass data both ways.
class Mailbox {
 public:
  Mailbox();
  static Mailbox from_parent();

  void put(std::string_view bytes) const;
  [[nodiscard]] std::string get() const;

 private:
  friend class ChildProcess;
  explicit Mailbox(Descriptor file) : file_(std::move(file)) {}

  Descriptor file_;
};

// How a process ended: by a signal, or else with an exit status.
struct ProcessEnd {
  int signal = 0;
  std::string signal_name;
  bool from_outside = false;  // it was killed or interrupted, and did not crash
  int status = 0;
};

// A program that this one watches. It is ended with all that it has started.
class ChildProcess {
 public:
  // It runs on `processors`, if any are given.
  ChildProcess(const Command& command, const Mailbox& mailbox, const std::vector<int>& processors);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  [[nodiscard]] int id() const { return id_; }

  // Waits a moment. False once it has ended.
  bool wait_briefly();

  // The last few hundred bytes that it has printed.
  [[nodiscard]] const std::string& printed() const { return printed_; }

  // Kills what is still running. Call it once.
  ProcessEnd finish();

 private:
  void note_printed(std::string_view text) {
    constexpr std::size_t longest_kept = 300;
    printed_ += text;
    if (printed_.size() > longest_kept) printed_.erase(0, printed_.size() - longest_kept);
  }

  Descriptor output_;
  int id_ = 0;
  std::shared_ptr<void> process_;  // Windows' handles for it, and for all that it starts
  std::shared_ptr<void> job_;
  std::string printed_;
};

// In a `ChildProcess`: ends it, and all that it has started, if its parent goes.
void end_with_parent();

}  // namespace navkiln
