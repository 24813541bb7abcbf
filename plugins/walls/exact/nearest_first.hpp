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
    std::uint64_t order = 0;  // the bits of the squared distance, then the rank
    std::uint32_t index = 0;
    bool is_contact = false;
  };

  // What bounds the distances of the group's candidates, laid out for vector lanes.
  enum Column : std::uint8_t {
    low,
    high,
    least_x,
    most_x,
    least_z,
    most_z,
    normal_x,
    normal_z,
    offset,
    thickness,
    gap,
    columns
  };

  [[nodiscard]] float* column(Column which) { return table_.data() + which * stride_; }
  void find_gaps(float x, float z, float foot, float height);

  const OpenField& field_;
  const FloorGroups& groups_;
  Barriers& barriers_;
  double reach_;

  Array<const Candidate*> group_;
  std::size_t stride_ = 0;
  Array<float> table_;

  FloorId floor_;
  std::uint32_t floor_rank_ = 0;
  Array<Entry> entries_;  // has room for more than `count_`
  std::size_t count_ = 0;
  Array<Contact> contacts_;
};

}  // namespace navkiln::walls
