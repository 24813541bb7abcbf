#pragma once

#include <initializer_list>
#include <navkiln/stages/writer.hpp>
#include <string_view>

namespace navkiln::text {

// What a mesh format may have no place for.
enum class Loss : std::uint8_t {
  heights,
  area_types,
  tags,        // of polygons
  thin_walls,  // between two polygons that touch
  attributes,
  attributes_but_flags,
  links,
  link_costs,
  link_properties,  // all but the two ends
  routes,
};

// Warns of those that the request has, if any. `format` is such as "an OBJ file".
void warn_of_losses(std::string_view format, std::initializer_list<Loss> losses,
                    const WriteRequest& request, Context& context);

}  // namespace navkiln::text
