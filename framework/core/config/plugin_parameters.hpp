#pragma once

#include <navkiln/frame.hpp>
#include <string>

#include "value.hpp"
#include "vetted_plugin.hpp"

namespace navkiln {

Parameters default_parameters(const PluginInfo& info);

// Checks a member of the plugin's table against its schema, and sets it in `parameters`.
void set_parameter(const Value& written, const VettedPlugin& plugin, Frame frame,
                   Parameters& parameters);

// The value as a config has it, with points in the level's frame.
std::string toml_parameter(const ParameterValue& value, Frame frame);

}  // namespace navkiln
