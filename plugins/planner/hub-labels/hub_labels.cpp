#include "lookup.hpp"

namespace navkiln::hub_labels {
namespace {

class PreparedHubLabels final : public PreparedPlanner {
 public:
  explicit PreparedHubLabels(Directory directory) : directory_(std::move(directory)) {}

  [[nodiscard]] std::unique_ptr<Searcher> searcher() const override {
    return std::make_unique<Lookup>(directory_);
  }
  [[nodiscard]] std::string save() const override { return encode(directory_); }

 private:
  Directory directory_;
};

class HubLabels final : public Planner {
 public:
  static PluginInfo describe() {
    return {.name = "hub-labels",
            .summary = "The truly shortest path, looked up in tables that take seconds to prepare",
            .citation =
                "After Du, Shen and Cheema, Ultrafast Euclidean Shortest Path Computation "
                "Using Hub Labeling, 2023",
            .capabilities = {Capability::exact_paths},
            .parameters = {{.name = "memory",
                            .default_value = std::int64_t{1024},
                            .min = 1,
                            .max = 65536,
                            .unit = "MB",
                            .help = "A mesh whose tables would take more is refused"}}};
  }

  explicit HubLabels(const Parameters& parameters) : megabytes_(parameters.integer("memory")) {}

  std::unique_ptr<PreparedPlanner> prepare(const PrepareRequest& request,
                                           Context& context) const override {
    Directory directory = compile_directory(
        request.queries, MemoryBudget(megabytes_, request.declare_memory, context));
    request.declare_memory(bytes_of(directory));
    return std::make_unique<PreparedHubLabels>(std::move(directory));
  }

  std::unique_ptr<PreparedPlanner> load(const PrepareRequest& request, std::string_view saved,
                                        Context& /*context*/) const override {
    return std::make_unique<PreparedHubLabels>(decode(saved, request.queries));
  }

 private:
  std::int64_t megabytes_;
};

}  // namespace
}  // namespace navkiln::hub_labels

NAVKILN_PLUGIN(navkiln::hub_labels::HubLabels)
