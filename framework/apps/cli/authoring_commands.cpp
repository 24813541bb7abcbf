#include <fmt/core.h>

#include <cstdio>
#include <navkiln/error.hpp>

#include "commands.hpp"
#include "conformance.hpp"
#include "inputs.hpp"
#include "json_output.hpp"
#include "names.hpp"
#include "program.hpp"
#include "project.hpp"
#include "text.hpp"

namespace navkiln::cli {
namespace {

// The program as it was called, in a form that works from another folder too.
std::string program_name() {
  const std::filesystem::path called = this_program().as_called;
  return (called.has_parent_path() ? std::filesystem::weakly_canonical(called) : called).string();
}

// At once, so that the last line tells how far a plugin got before it crashed.
void print_check(const CheckResult& check) {
  if (check.fault.empty()) {
    fmt::print("ok    {}\n", check.name);
  } else {
    fmt::print("FAIL  {}: {}\n", check.name, check.fault);
  }
  if (!check.repeat.empty()) {
    std::string command = shell_word(program_name());
    for (const std::string& word : check.repeat) command += " " + shell_word(word);
    fmt::print("      saved in {}; to see it: {}\n", check.saved.string(), command);
  }
  std::fflush(stdout);
}

}  // namespace

Exit run_plugins_new(const Arguments& arguments) {
  if (arguments.output == "") throw Error("-o: the folder's name is empty", "name a folder");
  const std::string folder = arguments.output.value_or(arguments.new_name);
  const PluginProject project =
      create_plugin_project(arguments.new_stage, arguments.new_name, folder, program_name());
  if (arguments.json) {
    print_project_json(folder, project);
    return Exit::done;
  }
  fmt::print("wrote {}: {}\nTo build, test and use it:\n\n", folder,
             comma_separated(project.files));
  for (const std::string& command : project.commands) fmt::print("  {}\n", command);
  return Exit::done;
}

Exit run_plugins_test(const Arguments& arguments) {
  if (arguments.output == "") throw Error("-o: the folder's name is empty", "name a folder");
  const std::string name = std::filesystem::path(arguments.which_plugins).stem().string();
  const ConformanceReport report =
      test_plugin(arguments.which_plugins, config_of(arguments),
                  {.samples = {arguments.samples.begin(), arguments.samples.end()},
                   .progress = arguments.json ? nullptr : print_check,
                   .failures = arguments.output.value_or(name + "-failures")});
  print_warnings(report.warnings);
  const std::string checks = counted(report.checks.size(), "check");
  if (arguments.json) {
    print_conformance_json(report);
  } else if (report.failures() == 0) {
    fmt::print("{} passed all {}\n", report.plugin, checks);
  } else {
    fmt::print("{} failed {} of {}\n", report.plugin, report.failures(), checks);
  }
  return report.failures() == 0 ? Exit::done : Exit::answer_is_no;
}

}  // namespace navkiln::cli
