#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <navkiln/export.hpp>
#include <navkiln/frame.hpp>
#include <navkiln/layout_check.hpp>
#include <navkiln/mesh_source.hpp>
#include <navkiln/nav_mesh.hpp>
#include <navkiln/tiles.hpp>
#include <string>
#include <vector>

namespace navkiln {

// How a file that a mesh was made from is known again after it was edited or moved.
struct SourceFile {
  std::uint64_t name = 0;  // the checksum of its name, in lower case and without folders

  // Only for a file that looks like an export, since nothing else tells it from one. A mesh file
  // stores it relative to itself.
  std::filesystem::path place;

  bool operator==(const SourceFile&) const = default;
};

struct BakeRecord;

// The content of a .navkiln file: a mesh for each agent, and the config that made them. Meshes
// never change, so copies share them.
struct NAVKILN_EXPORT MeshSet {
  std::vector<std::shared_ptr<const NavMesh>> meshes;
  Frame frame;
  std::string config;                  // TOML, with every default spelled out
  std::vector<std::uint64_t> sources;  // checksums of the files that the meshes were made from
  std::vector<SourceFile> source_files;
  TileGrid tiles{0};  // by which it is stored; a side of 0 leaves that to `save`

  // What a bake keeps in order to bake again. Reset it to save the meshes alone.
  std::shared_ptr<const BakeRecord> record;

  // Throws `DamagedTiles` if any are.
  static MeshSet load(const std::filesystem::path& file);
  static MeshSet load(const MeshSource& source);

  // Leaves out what is damaged, and lists the tiles. The set then takes no edits of geometry.
  static MeshSet load(const MeshSource& source, std::vector<DamagedTile>& damaged);

  // Replaces `file` in one step, so a failure leaves the old one whole. Refuses to replace a
  // source. So many threads work out the coarse graph; 0 uses every core.
  void save(const std::filesystem::path& file, int threads = 1) const;

  // What `save` would write, for `MeshSource::memory`.
  [[nodiscard]] std::string to_bytes(int threads = 1) const;

  // Notes a file's name and, if it can be read, its checksum. It need not exist.
  void add_source(const std::filesystem::path& file);

  // Whether writing over a file may lose a source: it has the content of one, or it has the name of
  // one and is not an earlier export.
  [[nodiscard]] bool has_source(const std::filesystem::path& file) const;

  // Throws an `Error` that says so, if it may.
  void refuse_to_replace_source(const std::filesystem::path& file) const;

  // The mesh of the agent of that name.
  [[nodiscard]] const std::shared_ptr<const NavMesh>& mesh(
      const std::string& agent = "default") const;
};

struct MeshSummary {
  std::size_t polygons = 0;
  std::size_t vertices = 0;
  std::size_t detail_triangles = 0;
  std::size_t links = 0;
  double area = 0;                   // seen from above
  std::vector<double> island_areas;  // largest first
  Bounds bounds;                     // in the level's frame
  std::string hash;                  // of the content: not of settings, file names or timings
};

NAVKILN_EXPORT MeshSummary summarize(const NavMesh& mesh, Frame frame = {});

// The ways in which `mesh` breaks the rules in <navkiln/nav_mesh.hpp>. Empty if it is valid.
// Places are given in `frame`.
NAVKILN_EXPORT std::vector<std::string> validate(const NavMesh& mesh, Frame frame = {});

}  // namespace navkiln
