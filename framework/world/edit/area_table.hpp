#pragma once

#include <cstdint>
#include <navkiln/nav_mesh.hpp>
#include <string>
#include <vector>

namespace navkiln::carving {

// A version's area types with their tags: the original's, and then those that edits and tiles
// bring. One of those keeps its number for as long as an edit, a tile or a piece holds it. A free
// one has no name.
class AreaTable {
 public:
  explicit AreaTable(const NavMesh& original);

  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  [[nodiscard]] const std::vector<Tags>& tags() const { return tags_; }
  [[nodiscard]] const std::string& name(Area area) const { return names_[index_of(area)]; }
  [[nodiscard]] const Tags& tags(Area area) const { return tags_of(tags_, area); }

  // `Area::blocked` if the table is full. A new one lasts until `sweep`, unless it is held.
  Area find_or_add(const std::string& name, const Tags& tags);

  // Finds or adds one, and holds it. Throws if the table is full. `holder()` names what needs it.
  template <class Describe>
  Area hold(const std::string& name, const Tags& tags, const Describe& holder) {
    const Area area = find_or_add(name, tags);
    if (area == Area::blocked) refuse(name, tags, holder());
    hold(area);
    return area;
  }

  void hold(Area area) { ++holders_[index_of(area)]; }
  void release(Area area);
  void sweep();

 private:
  static std::size_t index_of(Area area) { return static_cast<std::size_t>(area); }

  void free(Area area);
  [[noreturn]] static void refuse(const std::string& name, const Tags& tags,
                                  const std::string& holder);

  std::size_t original_count_;
  std::vector<std::string> names_;
  std::vector<Tags> tags_;
  std::vector<std::uint32_t> holders_;
};

}  // namespace navkiln::carving
