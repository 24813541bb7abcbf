#include "child.hpp"

#include <navkiln/error.hpp>

#include "process.hpp"
#include "system.hpp"

namespace navkiln::bench {

nlohmann::json ask_child(const char* flag, const nlohmann::json& job) {
  const Mailbox mailbox;
  mailbox.put(job.dump());
  ChildProcess child({program_path().string(), flag}, mailbox, {});
  while (child.wait_briefly()) {
  }
  if (const ProcessEnd end = child.finish(); end.signal != 0 || end.status != 0) {
    throw Error("the job " + job.dump() + " failed: " + child.printed());
  }
  return nlohmann::json::parse(mailbox.get());
}

}  // namespace navkiln::bench
