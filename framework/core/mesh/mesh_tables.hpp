#pragma once

#include <navkiln_generated.h>

#include <navkiln/mesh_set.hpp>

#include "flat_buffers.hpp"

// Our types as the tables of navkiln.fbs. Equal ones give equal bytes. What is decoded is safe to
// use; otherwise an `Error` says what is wrong.
namespace navkiln {

inline schema::Point encode(Vec3 point) { return {point.x, point.y, point.z}; }
inline Vec3 decode(const schema::Point& point) { return {point.x(), point.y(), point.z()}; }

Offset<schema::Link> encode(FlatBufferBuilder& builder, const Link& link);
Link decode(const schema::Link& stored);

// Absent if there are none.
Offset<schema::Walls> encode(FlatBufferBuilder& builder, const WallPanels& walls);
WallPanels decode(const schema::Walls& stored);

Offset<schema::Mesh> encode(FlatBufferBuilder& builder, const NavMesh& mesh,
                            Offset<schema::Walls> walls);
NavMesh decode(const schema::Mesh& stored);

Offset<schema::MeshSet> encode(FlatBufferBuilder& builder, const MeshSet& set);
MeshSet decode(const schema::MeshSet& stored);

}  // namespace navkiln
