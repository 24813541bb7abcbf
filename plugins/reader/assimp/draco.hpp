#pragma once

#include <cstdint>
#include <list>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "accessor.hpp"
#include "budget.hpp"

namespace navkiln::models {

// A primitive under KHR_draco_mesh_compression.
struct DracoMesh {
  Accessor indices;
  std::map<std::size_t, Accessor> attributes;  // by Draco's id
  std::list<std::string> storage;              // into which the accessors point
};

// Nothing if the bytes are damaged.
std::optional<DracoMesh> decode_draco(std::string_view bytes, Budget& budget);

}  // namespace navkiln::models
