#pragma once

#include <cstdint>
#include <navkiln/stages/planner.hpp>
#include <string>

namespace navkiln::hub_labels {

// What a preparation may use. Its tables can grow with the square of a mesh's size.
class MemoryBudget {
 public:
  MemoryBudget(std::int64_t megabytes, const DeclareMemory& declare_memory, const Context& context)
      : megabytes_(megabytes), declare_memory_(declare_memory), context_(context) {}

  // Throws if that is more than is left, or if the caller has given up.
  void spend(std::size_t bytes) {
    context_.stop_if_cancelled();
    spent_ += bytes;
    // A table that grows may take twice its size.
    if (spent_ <= static_cast<std::uint64_t>(megabytes_) << 20) return declare_memory_(2 * spent_);
    throw Error("hub-labels needs more than " + std::to_string(megabytes_) + " MB for this mesh",
                "raise planner.hub-labels.memory, or set planner.use=polyanya, which finds the "
                "same paths without such tables");
  }

 private:
  std::int64_t megabytes_;
  const DeclareMemory& declare_memory_;
  const Context& context_;
  std::uint64_t spent_ = 0;
};

}  // namespace navkiln::hub_labels
