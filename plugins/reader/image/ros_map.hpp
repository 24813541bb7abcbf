#pragma once

#include <navkiln/stages/reader.hpp>

namespace navkiln::image {

// Whether the text has the keys of a ROS map's YAML file.
bool is_ros_map(std::string_view content);

// Reads the YAML file and the image that it names. Only what is known to be free is free.
Scene read_ros_map(const ReadRequest& request, Context& context);

}  // namespace navkiln::image
