#include "draco.hpp"

#include <draco/compression/decode.h>

#include <navkiln/kit/bytes.hpp>

namespace navkiln::models {
namespace {

// Null for one that glTF lacks.
const Component* component_for(draco::DataType type) {
  constexpr std::array types{draco::DT_INT8,  draco::DT_UINT8,  draco::DT_INT16,  draco::DT_UINT16,
                             draco::DT_INT32, draco::DT_UINT32, draco::DT_FLOAT32};
  const auto* found = std::ranges::find(types, type);
  return found == types.end() ? nullptr : &components[found - types.begin()];
}

Accessor packed(const std::string& bytes, std::size_t width, const Component* component) {
  const std::size_t stride = width * component->size;
  return {.count = bytes.size() / stride,
          .width = width,
          .component = component,
          .first = bytes.data(),
          .stride = stride};
}

}  // namespace

std::optional<DracoMesh> decode_draco(std::string_view bytes, Budget& budget) {
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) return std::nullopt;
  const draco::Mesh& mesh = *decoded.value();

  DracoMesh result;
  std::string& indices = result.storage.emplace_back();
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
    for (const draco::PointIndex& point : mesh.face(face))
      kit::append_bytes(indices, point.value());
  }
  result.indices = packed(indices, 1, component_for(draco::DT_UINT32));

  for (int i = 0; i < mesh.num_attributes(); ++i) {
    const draco::PointAttribute& attribute = *mesh.attribute(i);
    const Component* component = component_for(attribute.data_type());
    if (component == nullptr || attribute.num_components() == 0) continue;
    const std::size_t size = attribute.num_components() * component->size;
    budget.add_bytes(static_cast<double>(size * mesh.num_points()));
    std::string& values = result.storage.emplace_back();
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
      values.append(reinterpret_cast<const char*>(attribute.GetAddressOfMappedIndex(point)), size);
    }
    result.attributes[attribute.unique_id()] =
        packed(values, attribute.num_components(), component);
  }
  return result;
}

}  // namespace navkiln::models
