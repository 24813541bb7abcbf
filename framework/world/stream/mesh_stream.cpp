#include <navkiln/mesh_stream.hpp>

#include "mesh_edits.hpp"
#include "streamed_file.hpp"

namespace navkiln {
namespace {

std::shared_ptr<const streaming::StreamedFile> open_if_streamable(const MeshSource& source,
                                                                  std::size_t budget) {
  const FileHead head = read_head(source);
  if (head.version == 1) return nullptr;
  TiledFile file(source, head);
  if (!streaming::StreamedFile::has_coarse_graph(file)) return nullptr;
  return std::make_shared<const streaming::StreamedFile>(std::move(file), budget);
}

}  // namespace

MeshStream::MeshStream(const MeshSource& source, std::size_t budget)
    : file_(open_if_streamable(source, budget)),
      whole_(file_ ? MeshSet() : MeshSet::load(source)) {}

std::vector<std::string> MeshStream::agents() const {
  return agent_names(file_ ? file_->index().set : whole_);
}

MeshSummary MeshStream::summary(const std::string& agent) const {
  if (!file_) return summarize(*whole_.mesh(agent), whole_.frame);
  const std::uint16_t number = file_->agent_named(agent);
  const MeshSize& size = file_->index().sizes[number];
  MeshSummary summary = file_->directory(number).overview().summary;
  summary.polygons = size.polygons;
  summary.vertices = size.vertices;
  summary.detail_triangles = size.triangles;
  summary.links = size.links;
  return summary;
}

StreamUsage MeshStream::usage() const { return file_ ? file_->usage() : StreamUsage(); }

}  // namespace navkiln
