#pragma once

#include <cstdint>
#include <navkiln/context.hpp>
#include <navkiln/error.hpp>
#include <string>

namespace navkiln::hub_labels {

// What a preparation may use. Its tables can grow with the square of a mesh's size.
class Allowance {
 public:
  Allowance(std::int64_t megabytes, const Context& context)
      : megabytes_(megabytes), context_(context) {}

  // Throws if that is more than is left, or if the caller has given up.
  void spend(std::size_t bytes) {
    context_.stop_if_cancelled();
    spent_ += bytes;
    if (spent_ <= static_cast<std::uint64_t>(megabytes_) << 20) return;
    throw Error("hub-labels needs more than " + std::to_string(megabytes_) + " MB for this mesh",
                "raise planner.hub-labels.memory, or set planner.use=polyanya, which finds the "
                "same paths without such tables");
  }

 private:
  std::int64_t megabytes_;
  const Context& context_;
  std::uint64_t spent_ = 0;
};

}  // namespace navkiln::hub_labels
