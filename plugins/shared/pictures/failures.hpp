#pragma once

#include <navkiln/stages/writer.hpp>
#include <span>
#include <vector>

#include "camera.hpp"
#include "legend.hpp"
#include "slices.hpp"

namespace navkiln::pictures {

// The starts or the goals of paths. A goal is a ring, so that the two differ in more than colour.
void paint_ends(const std::vector<Spot>& spots, bool are_goals, double pen, Picture& picture);

// The ends and the gaps of paths that failed. They show through every storey.
class FailureMarks {
 public:
  FailureMarks(const NavMesh& mesh, std::span<const FailedRoute> failures);

  void keep_in_view(Camera& camera) const;
  [[nodiscard]] std::vector<LegendEntry> legend() const;

  // `pen` is the unit of line widths.
  void paint(const Camera& camera, double pen, Picture& picture) const;

 private:
  struct End {
    Vec3 position;
    bool is_goal = false;
    bool is_off_mesh = false;
  };

  std::vector<End> ends_;
  std::vector<Segment> gaps_;  // each once
};

}  // namespace navkiln::pictures
