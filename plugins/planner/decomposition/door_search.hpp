#pragma once

#include <cstdint>
#include <memory>
#include <navkiln/stages/planner.hpp>
#include <vector>

#include "edited_map.hpp"

namespace navkiln::decomposition {

// Dijkstra's search over the cells, from the middle of one door to that of the next.
class DoorSearch {
 public:
  struct Way {
    std::vector<DoorId> doors;
    double length = infinity;  // stays so if there is no way
  };

  DoorSearch();
  ~DoorSearch();

  // Lasts until the next search.
  const Way& find(const EditedMap& map, const SearchRequest& request, Route& route);

 private:
  class Frontier;

  std::unique_ptr<Frontier> frontier_;
  Way way_;
};

}  // namespace navkiln::decomposition
