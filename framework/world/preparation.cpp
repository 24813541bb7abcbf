#include "preparation.hpp"

#include <fmt/core.h>
#include <tbb/task_arena.h>

#include "prepared_file.hpp"
#include "stage_context.hpp"

namespace navkiln {
namespace {

// A planner may use threads. Without isolation, this one could meanwhile take up a task of the
// caller's that waits for this very work.
template <class Work>
std::vector<std::string> run_planner(const PlannerSetup& setup, const Work& work) {
  StageContext context;
  context.begin(setup.seed);
  context.set_stage(Planner::stage);
  tbb::this_task_arena::isolate(
      [&] { setup.planner.call([&](const Planner& planner) { work(planner, context); }); });
  return {context.report().warnings.begin(), context.report().warnings.end()};
}

PreparedFor purpose_of(const PlannerSetup& setup, const NavMesh& mesh) {
  return {.mesh = mesh,
          .planner = setup.planner.info.name,
          .settings = fmt::format("{}\n{} {} {}", setup.parameters, setup.link_snap.across,
                                  setup.link_snap.height, setup.seed)};
}

}  // namespace

Preparation::Preparation(PlannerSetup setup, std::shared_ptr<const MeshVersion> original,
                         const std::filesystem::path& saved)
    : setup_(std::move(setup)), queries_(std::move(original)) {
  prepare(saved);
}

Preparation::Preparation(PlannerSetup setup, FlatCopy copy, const std::filesystem::path& saved)
    : setup_(std::move(setup)),
      copy_(std::move(copy)),
      queries_(std::make_shared<MeshIndex>(copy_->mesh, setup_.link_snap)) {
  prepare(saved);
}

void Preparation::prepare(const std::filesystem::path& saved) {
  const PrepareRequest request{*queries_->mesh().original, *queries_};
  const std::string bytes =
      saved.empty() ? "" : read_prepared(saved, purpose_of(setup_, request.mesh));
  warnings_ = run_planner(setup_, [&](const Planner& planner, Context& context) {
    prepared_ =
        bytes.empty() ? planner.prepare(request, context) : planner.load(request, bytes, context);
  });
  if (!prepared_) blame(planner(), "prepared nothing");
}

Searcher& Preparation::searcher() const {
  std::unique_ptr<Searcher>& searcher = searchers_.local();
  if (!searcher) searcher = planner().call([&](const Planner&) { return prepared_->searcher(); });
  if (!searcher) blame(planner(), "gave no searcher");
  return *searcher;
}

std::unique_ptr<PlannerUpdate> Preparation::update(const MeshQueries& version) const {
  std::unique_ptr<PlannerUpdate> update;
  run_planner(setup_, [&](const Planner&, Context& context) {
    update = prepared_->update({version}, context);
  });
  return update;
}

void Preparation::save(const std::filesystem::path& file) const {
  write_prepared(file, purpose_of(setup_, *queries_->mesh().original),
                 planner().call([&](const Planner&) { return prepared_->save(); }));
}

}  // namespace navkiln
