// A filter that does nothing. With NO_ENTRY it is a library that is no plugin, and with REVISION
// a plugin from another time.
#include <cstdlib>
#include <navkiln/stages/filter.hpp>

namespace navkiln {
namespace {

class Fixture final : public Filter {
 public:
#ifdef REVISION
  static constexpr std::uint32_t revision = REVISION;
#endif

  static PluginInfo describe() {
    return {.name = "fixture",
            .summary = "Does nothing, or fails as it is told",
            .parameters = {{.name = "fault",
                            .default_value = "none",
                            .choices = {"none", "throw", "crash", "invalid"}}}};
  }

  explicit Fixture(const Parameters& parameters) : invalid_(parameters.text("fault") == "invalid") {
    if (parameters.text("fault") == "throw") throw std::runtime_error("as it was told");
    if (parameters.text("fault") == "crash") std::abort();
  }

  void filter(const FilterRequest& /*request*/, SpanAreas& areas,
              Context& /*context*/) const override {
    if (invalid_) areas.push_back(Area::ground);
  }

 private:
  bool invalid_;
};

}  // namespace
}  // namespace navkiln

#ifndef NO_ENTRY
NAVKILN_PLUGIN(navkiln::Fixture)
#endif
