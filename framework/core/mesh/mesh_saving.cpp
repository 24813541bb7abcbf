#include <fmt/format.h>

#include <navkiln/error.hpp>
#include <navkiln/mesh_set.hpp>

#include "file_reading.hpp"
#include "file_writing.hpp"
#include "files.hpp"
#include "out_of_memory.hpp"

namespace navkiln {

void MeshSet::save(const std::filesystem::path& file, int threads) const {
  refuse_to_replace_source(file);
  MeshSet stored = *this;
  for (SourceFile& source : stored.source_files) {
    if (!source.place.empty())
      source.place = source.place.lexically_proximate(real_folder_of(file));
  }
  std::vector<std::string> pieces;
  try {
    pieces = write_mesh_file(stored, threads);
  } catch (const Error& fault) {
    throw Error(fmt::format("{}: {}", file.string(), fault.what()));
  } catch (const std::bad_alloc&) {
    rethrow_out_of_memory("saving the mesh " + file.string(),
                          "allow more memory, or bake fewer agents to a file");
  }
  replace_file(file, std::vector<std::string_view>(pieces.begin(), pieces.end()));
}

// Bytes lie in no folder, so they keep only the names of the sources.
std::string MeshSet::to_bytes(int threads) const {
  MeshSet stored = *this;
  for (SourceFile& source : stored.source_files) source.place = source.place.filename();
  return fmt::to_string(fmt::join(write_mesh_file(stored, threads), ""));
}

}  // namespace navkiln
