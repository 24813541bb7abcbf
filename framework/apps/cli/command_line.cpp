#include "command_line.hpp"

#include <algorithm>
#include <cstdio>
#include <navkiln/error.hpp>
#include <new>

#include "arguments.hpp"
#include "commands.hpp"
#include "json_output.hpp"
#include "memory_cap.hpp"
#include "out_of_memory.hpp"
#include "program.hpp"
#include "signals.hpp"
#include "study.hpp"
#include "system.hpp"
#include "text.hpp"

namespace navkiln::cli {
namespace {

// The whole command line of a study's child processes.
constexpr const char* study_worker_word = "--study-worker";

// For a lack of memory that no step has owned up to.
std::string job_of(const Arguments& arguments) {
  if (!arguments.levels.empty()) return "making the mesh of " + comma_separated(arguments.levels);
  if (!arguments.maps.empty()) return "serving " + comma_separated(arguments.maps);
  if (!arguments.study.empty()) return "gathering the results of " + arguments.study;
  if (arguments.queries && arguments.seconds) return "moving the agents of " + *arguments.queries;
  if (arguments.queries) return "answering the queries of " + *arguments.queries;
  return arguments.mesh.empty() ? "working on plugins" : "working on the mesh " + arguments.mesh;
}

Exit run(const std::vector<std::string>& words) {
  // Even a command line that cannot be parsed gets its error as JSON.
  const bool as_json = std::find(words.begin(), words.end(), "--json") != words.end();
  const auto fail = [&](Exit exit, const std::string& message) {
    print_message("error", message);
    if (as_json && std::ferror(stdout) == 0) print_error_json(message);
    return exit;
  };
  report_crashes(
      {.error = "error: a plugin or the program crashed\n"
                "       try --check, which finds a stage that returns bad data, or a debugger\n",
       .output = as_json ? "{\"error\":\"a plugin or the program crashed\"}\n" : "",
       .status = static_cast<int>(Exit::fault)});
  write_streams_as_given();
  survive_file_size_limit();
  finish_writes_before_interrupts();
  share_heaps_under_cap();

  try {
    if (words.size() == 1 && words.front() == study_worker_word) {
      serve_study_run();
      return Exit::done;
    }
    std::optional<Arguments> arguments = parse_arguments(words);
    if (!arguments) return Exit::done;
    arguments->threads = threads_under_cap(arguments->threads);
    return naming_memory_use(job_of(*arguments), "allow more memory, or give it a smaller input",
                             [&] { return arguments->command(*arguments); });
  } catch (const PluginError& failure) {
    return fail(Exit::fault, failure.what());
  } catch (const Error& failure) {
    return fail(Exit::bad_input, failure.what());
  } catch (const OutOfMemory& failure) {
    return fail(Exit::fault, failure.what());
  } catch (const std::bad_alloc&) {
    return fail(Exit::fault,
                "navkiln ran out of memory while reading its command line\nallow more memory");
  } catch (const std::exception& failure) {
    if (std::ferror(stdout) != 0) return Exit::bad_input;  // which main explains
    return fail(Exit::fault, std::string("navkiln failed: ") + failure.what() +
                                 "\nthe input is not at fault: please report this");
  }
}

}  // namespace

int run_command_line(const std::vector<std::string>& words) {
  const Exit exit = run(words);
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    print_message("error",
                  "cannot write to standard output\ncheck the file or pipe that it goes to");
    return static_cast<int>(Exit::bad_input);
  }
  return static_cast<int>(exit);
}

std::vector<std::string> study_worker() {
  std::vector<std::string> command = this_program().command;
  command.emplace_back(study_worker_word);
  return command;
}

}  // namespace navkiln::cli
