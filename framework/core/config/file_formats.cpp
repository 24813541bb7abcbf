// Picks the reader or the writer for a file.
#include <fmt/core.h>

#include <algorithm>
#include <navkiln/kit/text.hpp>

#include "settings.hpp"
#include "stage_choice.hpp"

namespace navkiln {
namespace {

std::string extension_of(const std::filesystem::path& file) {
  const std::string dotted = file.extension().string();
  return kit::lower_case(dotted.empty() ? dotted : dotted.substr(1));
}

// By `use`, else by extension. The extension's namesake comes first, so that as a rule no other
// library is loaded.
std::optional<VettedPlugin> find_for_file(const StageChoice& choice, const std::string& extension) {
  const std::vector<VettedPlugin> chosen = choice.plugins();
  if (!chosen.empty()) return chosen.front();

  auto namesake = choice.catalog().find(choice.kind().name, extension);
  if (namesake && contains(namesake->info().extensions, extension)) return namesake;
  Names ignored;
  for (const VettedPlugin& plugin : choice.catalog().all(choice.kind().name, ignored)) {
    if (contains(plugin.info().extensions, extension)) return plugin;
  }
  return std::nullopt;
}

// `advice` has a place for the extensions that would work.
std::string remedy_with_extensions(const StageChoice& choice, std::string_view advice) {
  Names unfit;
  Names extensions;
  for (const VettedPlugin& plugin : choice.catalog().all(choice.kind().name, unfit)) {
    for (const std::string& extension : plugin.info().extensions) {
      if (!contains(extensions, "." + extension)) extensions.push_back("." + extension);
    }
  }
  std::sort(extensions.begin(), extensions.end());
  std::string remedy =
      extensions.empty()
          ? fmt::format("no {} is installed; --plugin-dir DIR adds a folder", choice.kind().name)
          : fmt::format(fmt::runtime(advice), join(extensions, "or"));
  for (const std::string& complaint : unfit) remedy += "\nleft out: " + complaint;
  return remedy;
}

}  // namespace

Loaded<Reader> Settings::reader_for(const ReadRequest& request) const {
  const StageChoice& readers = choice(Reader::stage);
  const auto create = [&](const VettedPlugin& plugin) {
    return downcast<Reader>(readers.create(plugin));
  };
  const auto knows = [&](const Loaded<Reader>& loaded) {
    return loaded.call([&](const Reader& reader) { return reader.probe(request); });
  };
  const std::string extension = extension_of(request.path);
  std::optional<Loaded<Reader>> usual;
  if (const auto plugin = find_for_file(readers, extension)) usual = create(*plugin);
  if (usual && (!readers.plugins().empty() || knows(*usual))) return *usual;

  // Several formats may share an extension, as they do .json.
  Names ignored;
  for (const VettedPlugin& plugin : readers.catalog().all(Reader::stage, ignored)) {
    if (usual && !contains(plugin.info().extensions, extension)) continue;
    if (Loaded<Reader> loaded = create(plugin); knows(loaded)) return loaded;
  }
  if (usual) return *usual;
  throw Error(fmt::format("{}: no reader knows this kind of file", request.path),
              remedy_with_extensions(
                  readers, "export the level as {}, or name a reader with --set reader.use=NAME"));
}

Loaded<Writer> Settings::writer_for(const std::filesystem::path& file) const {
  const StageChoice& writers = choice(Writer::stage);
  const std::string extension = extension_of(file);
  if (const auto plugin = find_for_file(writers, extension)) {
    return downcast<Writer>(writers.create(*plugin));
  }
  throw Error(extension.empty()
                  ? fmt::format("{}: the name has no extension to tell the format", file.string())
                  : fmt::format("{}: no writer makes .{} files", file.string(), extension),
              remedy_with_extensions(writers, "end the name in {}"));
}

}  // namespace navkiln
