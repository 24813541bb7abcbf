#pragma once

#include <cmath>
#include <cstdint>
#include <navkiln/crowd.hpp>
#include <optional>
#include <span>
#include <vector>

namespace navkiln::cli {

// 0.1 s at 30 steps a second are 3 steps, though the product is a little more.
inline double steps_in(double seconds, double rate) {
  return std::ceil(seconds * rate * (1 - 1e-14));
}

// How it went for the agent of one query, so far.
struct Outcome {
  enum class Status : std::uint8_t { arrived, walking, stuck, no_path, off_mesh };

  Status status = Status::off_mesh;
  std::optional<double> arrival_time;
  std::optional<MeshPoint> place;  // none if its start is off the mesh
};

struct Sighting {
  std::size_t agent = 0;  // the number of its query
  Vec3 position;
};

// A crowd with an agent for each query whose start is on the mesh.
class CrowdRun {
 public:
  CrowdRun(const World& world, std::span<const PathQuery> queries, const PathOptions& options,
           int threads);

  void step();

  // Those that are there after the last step, or that left in it.
  [[nodiscard]] std::span<const Sighting> sightings() const { return sightings_; }
  [[nodiscard]] const std::vector<Outcome>& outcomes() const { return outcomes_; }
  [[nodiscard]] bool is_empty() const { return staying_ == 0; }
  [[nodiscard]] std::size_t arrived() const { return arrived_; }
  [[nodiscard]] std::uint64_t steps() const { return steps_; }
  [[nodiscard]] double rate() const { return crowd_.rate(); }
  [[nodiscard]] double seconds() const { return static_cast<double>(steps_) / rate(); }
  [[nodiscard]] double agent_step_us() const;

 private:
  void look();

  Crowd crowd_;
  std::vector<std::size_t> query_of_;  // by the crowd's id
  std::vector<Outcome> outcomes_;
  std::vector<AgentState> states_;
  std::vector<Sighting> sightings_;
  std::size_t staying_ = 0;
  std::size_t arrived_ = 0;
  std::uint64_t steps_ = 0;
  std::uint64_t agent_steps_ = 0;
  double step_ms_ = 0;
};

}  // namespace navkiln::cli
