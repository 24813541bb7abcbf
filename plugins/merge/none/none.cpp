#include <navkiln/stages/merge.hpp>

namespace navkiln {
namespace {

class KeepPieces final : public Merge {
 public:
  static PluginInfo describe() {
    return {.name = "none", .summary = "Leaves the pieces as the partition cut them"};
  }

  Polygons merge(const MergeRequest& request, Context& /*context*/) const override {
    return request.polygons;
  }
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::KeepPieces)
