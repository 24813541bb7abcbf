#include "first_bake.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "bakes.hpp"
#include "child.hpp"
#include "process.hpp"
#include "workloads.hpp"

namespace navkiln::bench {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BakeJob, data_dir, level, preset, settings, recast_regions,
                                   by_recast)

Config BakeJob::config() const {
  Config config;
  config.load(preset);
  for (const std::string& setting : settings) config.set(setting);
  return config;
}

double first_bake_ms(const BakeJob& job) { return ask_child(first_bake_flag, job).get<double>(); }

void bake_for_parent() {
  const Mailbox mailbox = Mailbox::from_parent();
  const auto job = nlohmann::json::parse(mailbox.get()).get<BakeJob>();
  const std::vector<Workload> levels = typical_levels(job.data_dir);
  const Scene scene = std::ranges::find(levels, job.level, &Workload::name)->load();
  const Config config = job.config();
  const double ms =
      job.by_recast
          ? peers::bake_with_recast(scene, same_for_recast(config, job.recast_regions)).bake_ms
          : bake_scene(scene, config, {.threads = 1}).bake_ms;
  mailbox.put(nlohmann::json(ms).dump());
}

}  // namespace navkiln::bench
