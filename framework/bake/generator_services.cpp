#include "generator_services.hpp"

#include <algorithm>

#include "input_hash.hpp"
#include "scheduler.hpp"

namespace navkiln {

GeneratedMesh GeneratorServices::run(const GeneratorRequest& request) {
  context_.begin(settings_.seed);
  start_clock();
  GeneratedMesh made = pipeline_.generator.call(
      [&](const Generator& stage) { return stage.generate(request, context_); });
  stop_clock();
  ++agents_done_;
  if (tiles_ == 0 && options_.progress &&
      !options_.progress(agents_done_, settings_.agents.size())) {
    throw Cancelled();
  }
  return made;
}

void GeneratorServices::for_each_tile(std::size_t count,
                                      const std::function<void(std::size_t, Context&)>& work) {
  stop_clock();
  tiles_ = std::max(tiles_, count);
  BakeOptions options{.threads = options_.threads, .cancel = options_.cancel};
  if (options_.progress) {
    options.progress = [&](std::size_t done, std::size_t total) {
      return options_.progress(agents_done_ * total + done, settings_.agents.size() * total);
    };
  }
  const std::vector<std::size_t> equal_costs(count);
  report_.add(navkiln::for_each_tile(
      equal_costs, options, {}, [&](std::size_t tile, StageContext& context) {
        context.begin(InputHash(settings_.seed).add(tile).value());
        run_stage(pipeline_.generator, context,
                  [&](const Generator& /*stage*/) { work(tile, context); });
      }));
  start_clock();
}

Polygons GeneratorServices::cut(const Outlines& outlines) {
  stop_clock();
  has_cut_ = true;
  const Polygons pieces = run_stage(pipeline_.partition, context_, [&](const Partition& stage) {
    return stage.partition({.outlines = outlines}, context_);
  });
  Polygons merged = run_stage(pipeline_.merge, context_,
                              [&](const Merge& stage) { return stage.merge({pieces}, context_); });
  start_clock();
  return merged;
}

void GeneratorServices::convert(const std::function<void()>& work) {
  stop_clock();
  run_step("conversion", context_, std::cref(work));
  start_clock();
}

void GeneratorServices::stop_clock() { context_.add_time({}, Clock::now() - start_); }

void GeneratorServices::start_clock() {
  context_.set_stage(Generator::stage);
  start_ = Clock::now();
}

}  // namespace navkiln
