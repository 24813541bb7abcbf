#include "child.hpp"

#include <navkiln/error.hpp>

#include "program.hpp"

namespace navkiln::bench {

std::string run_child(const Command& command, const Mailbox& mailbox, const std::string& what) {
  ChildProcess child(command, mailbox, {});
  while (child.wait_briefly()) {
  }
  if (const ProcessEnd end = child.finish(); end.signal != 0 || end.status != 0) {
    throw Error(what + " failed: " + child.printed());
  }
  return child.printed();
}

nlohmann::json ask_child(const char* flag, const nlohmann::json& job) {
  const Mailbox mailbox;
  mailbox.put(job.dump());
  run_child({this_program().code.string(), flag}, mailbox, "the job " + job.dump());
  return nlohmann::json::parse(mailbox.get());
}

}  // namespace navkiln::bench
