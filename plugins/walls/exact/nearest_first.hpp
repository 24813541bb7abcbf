#pragma once

#include "barriers.hpp"
#include "tangent.hpp"

namespace navkiln::walls {

// Gives a floor's barriers, the nearest first, and passes over those that a tangent hides.
class NearestFirst {
 public:
  NearestFirst(const OpenField& field, const FloorGroups& groups, const Body& body,
               Barriers& barriers, Memory* memory);

  void enter(GroupId group);

  // Starts again with a floor of that group.
  void start(FloorId floor);

  // Nothing once none is left within reach. It lasts until the next call.
  const Contact* next();

  // Drops the candidates from which a tangent keeps the agent.
  void hide_behind(const Tangent& tangent);

 private:
  // How near a candidate of the group may be, or how near a contact is.
  struct Entry {
    std::uint32_t rank = 0;
    float gap_squared = 0;
    std::uint32_t index = 0;  // among the group's candidates, and past those among the contacts

    // Floats that are not negative have the order of their bits.
    [[nodiscard]] std::uint64_t order() const {
      return std::uint64_t{std::bit_cast<std::uint32_t>(gap_squared)} << 32 | rank;
    }
  };

  // What bounds the distances to four of the group's candidates.
  struct Block {
    Lanes least_x;
    Lanes low;
    Lanes least_z;
    Lanes most_x;
    Lanes high;
    Lanes most_z;
    Lanes normal_x;
    Lanes normal_z;
    Lanes offset;
    Lanes thickness;
    Lanes gradient_x;
    Lanes gradient_z;
    Lanes slab_low;
    Lanes slab_high;
    Lanes soonest;  // the least squared distance at which each is tried
  };

  const Contact* meet(Entry entry);

  const OpenField& field_;
  const FloorGroups& groups_;
  Barriers& barriers_;
  double reach_;
  float margin_;      // round a cell, past which a barrier does not matter
  float edges_wait_;  // the squared distance within which a face leaves nothing of a cell

  Array<const Candidate*> group_;
  Array<Block> blocks_;

  FloorId floor_;
  Array<Entry> entries_;
  Array<Contact> contacts_;
};

}  // namespace navkiln::walls
