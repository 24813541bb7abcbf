#pragma once

#include <navkiln/context.hpp>
#include <navkiln/scene.hpp>
#include <navkiln/solid_field.hpp>
#include <string>

#include "settings.hpp"

// What a 2D map does differently on its way into the pipeline.
namespace navkiln {

// What is wrong with a map's numbers. Empty if nothing is.
std::string map_fault(const GridMap& map);

// `config`, from which `settings` came, with the map's up axis and with defaults that suit the map.
Config config_for_map(const GridMap& map, const Config& config, const Settings& settings,
                      Context& context);

// A floor in each column that covers nothing but free cells, so that no wall is lost on a grid of
// another size. The map has Y up, and starts at the grid's origin.
SolidField solids_of(const GridMap& map, const Tile& tile, Memory* memory);

}  // namespace navkiln
