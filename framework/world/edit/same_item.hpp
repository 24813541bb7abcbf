#pragma once

#include <navkiln/mesh_view.hpp>

namespace navkiln::carving {

// Compares the items of a `PagedStore`.
struct SameItem {
  template <class T>
  bool operator()(const T& a, const T& b) const {
    return a == b;
  }
  template <class IdType>
  bool operator()(IdRange<IdType> a, IdRange<IdType> b) const {
    return a.first == b.first && a.last == b.last;
  }
  bool operator()(const Corner& a, const Corner& b) const {
    return a.vertex == b.vertex && a.next_vertex == b.next_vertex && a.neighbour == b.neighbour &&
           a.twin == b.twin;
  }
  bool operator()(const Polygon& a, const Polygon& b) const {
    return (*this)(a.corners, b.corners) && a.island == b.island && a.area == b.area;
  }
  bool operator()(const Passage& a, const Passage& b) const {
    return a.link == b.link && a.from.polygon == b.from.polygon && a.to.polygon == b.to.polygon &&
           a.from.position == b.from.position;
  }
};

}  // namespace navkiln::carving
