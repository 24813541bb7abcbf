#pragma once

#include <algorithm>
#include <map>
#include <navkiln/scene.hpp>
#include <string>
#include <utility>
#include <vector>

namespace navkiln::obj {

// Follows `o`, `g` and `usemtl`, and gives one part to all the faces that have the same names.
class PartNames {
 public:
  void set_object(std::string name) {
    // A group ends with its object, unless it was named just before it.
    if (group_has_faces_) group_.clear();
    change(object_, std::move(name));
  }
  void set_group(std::string name) {
    group_has_faces_ = false;
    change(group_, std::move(name));
  }
  void set_material(std::string name) { change(material_, std::move(name)); }

  PartId part_for_face(Scene& scene) {
    group_has_faces_ = true;
    if (current_.valid()) return current_;
    const auto [known, is_new] = parts_.try_emplace(names());
    if (is_new) known->second = scene.parts.add({.names = known->first});
    current_ = known->second;
    return current_;
  }

 private:
  void change(std::string& field, std::string name) {
    field = std::move(name);
    current_ = {};
  }

  // "g old bridge" is two groups by the standard, and one to many exporters. Both readings count.
  [[nodiscard]] std::vector<std::string> names() const {
    std::vector<std::string> names;
    const auto add = [&](const std::string& name) {
      if (!name.empty() && std::count(names.begin(), names.end(), name) == 0) names.push_back(name);
    };
    add(object_);
    add(group_);
    for (std::size_t start = 0; start < group_.size();) {
      const std::size_t end = std::min(group_.find(' ', start), group_.size());
      add(group_.substr(start, end - start));
      start = end + 1;
    }
    add(material_);
    return names;
  }

  std::string object_;
  std::string group_;
  std::string material_;
  bool group_has_faces_ = false;
  PartId current_;
  std::map<std::vector<std::string>, PartId> parts_;
};

}  // namespace navkiln::obj
