#include <gtest/gtest.h>

#include "support/errors.hpp"
#include "targets.hpp"

namespace navkiln::fuzz {
namespace {

// A seed that is refused would keep the fuzzer from the code behind the parser.
TEST(FuzzTargets, AcceptTheirSeedsAndSurviveThemCutShort) {
  for (const Target& target : all_targets()) {
    SCOPED_TRACE(target.name);
    const std::vector<std::string> seeds = target.seeds();
    EXPECT_FALSE(seeds.empty());
    for (const std::string& seed : seeds) {
      EXPECT_EQ(refusal_of(target, seed), "");
      for (const std::size_t quarters : {0, 1, 2, 3}) {
        EXPECT_NO_THROW(refusal_of(target, seed.substr(0, seed.size() * quarters / 4)));
      }
    }
  }
}

}  // namespace
}  // namespace navkiln::fuzz
