#pragma once

#include <memory>
#include <vector>

#include "path_finder.hpp"

namespace navkiln {

enum class Pace : std::uint8_t { at_once, in_slices };

// What a `PathSearch` runs, with the same functions.
class SlicedSearch {
 public:
  virtual ~SlicedSearch() = default;

  virtual bool advance(std::uint64_t nodes) = 0;
  [[nodiscard]] virtual bool has_finished() const = 0;
  [[nodiscard]] virtual const Path& path() = 0;
};

// On a mesh that is in memory. It has working memory of its own, since other queries run between
// its slices.
class MeshSearch final : public SlicedSearch {
 public:
  MeshSearch(std::shared_ptr<const Timeline> timeline, const GivenPoint& from,
             std::vector<GivenPoint> goals, PathOptions options, Pace pace);

  bool advance(std::uint64_t nodes) override { return finder_.advance(nodes); }
  [[nodiscard]] bool has_finished() const override { return finder_.has_finished(); }
  [[nodiscard]] const Path& path() override;

  [[nodiscard]] std::uint64_t expanded() const { return path_.expanded; }
  void check_corridors(double spacing) { finder_.check_corridors(spacing); }

 private:
  // An idle workspace must keep no version alive.
  struct BorrowedWorkspace {
    kit::Pool<Workspace>::Loan loan;

    ~BorrowedWorkspace() { loan->pin.reset(); }
  };

  std::shared_ptr<const Timeline> timeline_;
  PathOptions options_;
  GivenPoint from_;
  std::vector<GivenPoint> goals_;
  BorrowedWorkspace workspace_;
  Query query_;
  kit::Pool<Searcher>::Loan searcher_;  // at once, it takes the thread's
  Path path_;
  Path partial_;
  PathFinder finder_;
};

void require_support_for_slices(const PlannerChoice& choice);

}  // namespace navkiln
