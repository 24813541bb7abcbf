// A plugin that is built apart, and that can end its process.
#include <cstdlib>
#include <navkiln/stages/pass.hpp>
#include <stdexcept>

namespace navkiln {
namespace {

class Crasher final : public Pass {
 public:
  static PluginInfo describe() {
    return {.name = "crasher",
            .parameters = {{.name = "act", .default_value = std::string("warn"), .help = "What"}}};
  }

  explicit Crasher(const Parameters& parameters) : act_(parameters.text("act")) {}

  MeshChanges run(const PassRequest& /*request*/, Context& context) const override {
    if (act_ == "crash") std::abort();
    if (act_ == "throw") throw std::runtime_error("no luck");
    if (act_ == "refuse") throw Error("the level is not to my taste");
    context.warn("the crasher was here");
    return {};
  }

 private:
  std::string act_;
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::Crasher)
