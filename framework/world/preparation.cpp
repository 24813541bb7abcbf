#include "preparation.hpp"

#include <fmt/core.h>

#include "area_costs.hpp"
#include "parallel.hpp"
#include "prepared_file.hpp"
#include "stage_context.hpp"

namespace navkiln {
namespace {

template <class Work>
Report run_planner(const PlannerSetup& setup, const PrepareOptions& options, const Work& work) {
  StageContext context(options.cancel);
  context.begin(setup.seed);
  context.set_stage(Planner::stage);
  run_isolated(
      [&] { setup.planner.call([&](const Planner& planner) { work(planner, context); }); });
  return context.report();
}

PreparedFor purpose_of(const PlannerSetup& setup, const NavMesh& mesh) {
  return {.mesh = mesh,
          .planner = setup.planner.info.name,
          .settings = fmt::format("{}\n{} {} {}", setup.parameters, setup.link_snap.across,
                                  setup.link_snap.height, setup.seed)};
}

// A planner's usual tables, with a few searchers. Landmarks alone take 64 bytes for a corner.
std::size_t bytes_of_tables(const MeshView& mesh) { return std::size_t{128} * mesh.corners.size(); }

// A flat copy with its index. Edits change the detail surface too little to matter here.
std::size_t bytes_of_copy(const MeshView& mesh) {
  constexpr std::size_t index_per_polygon = 2 * (sizeof(Bounds) + 8) + 2 * sizeof(PolygonId);
  const Surface& surface = mesh.original->surface;
  return (mesh.vertices.size() + surface.points.size()) * sizeof(Vec3) +
         mesh.corners.size() * sizeof(Corner) + surface.triangles.size() * 3 * sizeof(PointId) +
         mesh.polygons.size() * (sizeof(Polygon) + index_per_polygon);
}

}  // namespace

Preparation::Preparation(PlannerSetup setup, std::shared_ptr<const MeshVersion> original,
                         const std::filesystem::path& saved, const PrepareOptions& options)
    : setup_(std::move(setup)),
      undeclared_bytes_(bytes_of_tables(original->mesh())),
      claim_(options.memory, planner().label(), undeclared_bytes_),
      queries_(std::move(original)) {
  prepare(saved, options);
}

Preparation::Preparation(PlannerSetup setup, const MeshView& to_copy,
                         const std::function<FlatCopy()>& copy, const std::filesystem::path& saved,
                         const PrepareOptions& options)
    : setup_(std::move(setup)),
      undeclared_bytes_(bytes_of_tables(to_copy) + bytes_of_copy(to_copy)),
      claim_(options.memory, planner().label(), undeclared_bytes_),
      copy_(copy()),
      queries_(std::make_shared<MeshIndex>(copy_->mesh, setup_.link_snap)) {
  prepare(saved, options);
}

void Preparation::prepare(const std::filesystem::path& saved, const PrepareOptions& options) {
  const AreaCosts costs = costs_on(*queries_->mesh().original, setup_.costs);
  const PrepareRequest request{
      *queries_->mesh().original, *queries_,
      [this](std::size_t bytes) {
        claim_.resize(undeclared_bytes_ + std::min(bytes, SIZE_MAX - undeclared_bytes_));
      },
      &costs};
  const std::string bytes =
      saved.empty() ? "" : read_prepared(saved, purpose_of(setup_, request.mesh));
  report_ = run_planner(setup_, options, [&](const Planner& planner, Context& context) {
    prepared_ =
        bytes.empty() ? planner.prepare(request, context) : planner.load(request, bytes, context);
  });
  if (!prepared_) blame(planner(), "prepared nothing");
}

std::unique_ptr<Searcher> Preparation::new_searcher() const {
  auto searcher = planner().call([&](const Planner&) { return prepared_->searcher(); });
  if (!searcher) blame(planner(), "gave no searcher");
  return searcher;
}

Searcher& Preparation::searcher() const {
  std::unique_ptr<Searcher>& searcher = searchers_.local();
  if (!searcher) searcher = new_searcher();
  return *searcher;
}

kit::Pool<Searcher>::Loan Preparation::borrow_searcher() const {
  return spare_searchers_.lend([&] { return new_searcher(); });
}

std::unique_ptr<PlannerUpdate> Preparation::update(UpdateRequest request, MemoryClaim& claim,
                                                   const PrepareOptions& options) const {
  std::unique_ptr<PlannerUpdate> update;
  request.declare_memory = [&claim](std::size_t bytes) { claim.resize(bytes); };
  run_planner(setup_, options, [&](const Planner&, Context& context) {
    update = prepared_->update(request, context);
  });
  return update;
}

void Preparation::save(const std::filesystem::path& file) const {
  write_prepared(file, purpose_of(setup_, *queries_->mesh().original),
                 planner().call([&](const Planner&) { return prepared_->save(); }));
}

}  // namespace navkiln
