#include "style.hpp"

namespace navkiln::pictures {
namespace {

Colouring colouring_named(const std::string& name) {
  if (name == "height") return Colouring::height;
  if (name == "island") return Colouring::island;
  if (name == "area") return Colouring::area;
  return name == "polygon" ? Colouring::polygon : Colouring::automatic;
}

}  // namespace

std::vector<Parameter> PictureStyle::schema() {
  return {
      {.name = "size",
       .default_value = std::int64_t{1600},
       .min = 64,
       .max = 8192,
       .unit = "pixels",
       .help = "The picture's longer side"},
      {.name = "colour",
       .default_value = std::string("auto"),
       .choices = {"auto", "height", "island", "area", "polygon"},
       .help = "What colours show; auto is island for a path that fails between islands, else area "
               "if there are several area types, and else height"},
      {.name = "view",
       .default_value = std::string("top"),
       .choices = {"top", "oblique"},
       .help = "From straight above, or at a slant that shows storeys and ramps"},
      {.name = "yaw",
       .default_value = 30.0,
       .min = -360,
       .max = 360,
       .unit = "degrees",
       .help = "How far the oblique view has gone round the level, counter-clockwise"},
      {.name = "pitch",
       .default_value = 35.0,
       .min = 5,
       .max = 90,
       .unit = "degrees",
       .help = "How steeply the oblique view looks down"},
      {.name = "min_height",
       .default_value = -infinity,
       .unit = "level units",
       .help = "Cut away what is lower"},
      {.name = "max_height",
       .default_value = infinity,
       .unit = "level units",
       .help = "Cut away what is higher, to see a storey under others"},
      {.name = "legend",
       .default_value = true,
       .help = "Show a key under the mesh when colours stand for heights or area types"},
  };
}

PictureStyle::PictureStyle(const Parameters& parameters)
    : size(static_cast<int>(parameters.integer("size"))),
      colouring(colouring_named(parameters.text("colour"))),
      oblique(parameters.text("view") == "oblique"),
      yaw(parameters.number("yaw")),
      pitch(parameters.number("pitch")),
      min_height(parameters.number("min_height")),
      max_height(parameters.number("max_height")),
      legend(parameters.flag("legend")) {}

}  // namespace navkiln::pictures
