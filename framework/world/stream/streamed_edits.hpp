#pragma once

#include <memory>
#include <span>
#include <vector>

#include "version.hpp"

// The versions of a streamed world. Each has the edits, and no ground but in its windows.
namespace navkiln::streaming {

std::shared_ptr<const Version> first_version(const SharedState& shared_state);

std::shared_ptr<const Version> with_edits(const SharedState& shared_state,
                                          const std::shared_ptr<const Version>& earlier,
                                          std::span<const WorldEdit> edits,
                                          const EditOptions& options);

// It has the same number. Throws if the anchors' tiles exceed the budget.
std::shared_ptr<const Version> with_anchors(const SharedState& shared_state, const Version& earlier,
                                            std::vector<Anchor> anchors);

// Throws for a point or a radius that makes no sense.
void require_valid(std::span<const Anchor> anchors);

}  // namespace navkiln::streaming
