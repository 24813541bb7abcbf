// A format number, the steps, and then each polygon's page. Every array follows its count.

#include <algorithm>

#include <navkiln/kit/bytes.hpp>
#include "directory.hpp"

namespace navkiln::hub_labels {
namespace {

constexpr std::uint32_t format = 1;

template <class Items>
void append_array(std::string& bytes, const Items& items) {
  kit::append_bytes(bytes, static_cast<std::uint32_t>(items.size()));
  const auto raw = std::as_bytes(std::span(items));
  bytes.append(reinterpret_cast<const char*>(raw.data()), raw.size());
}

template <class Items>
void read_array(kit::ByteReader& reader, Items& items) {
  const std::size_t count = reader.read<std::uint32_t>("a count");
  const std::string_view raw = reader.take(count * sizeof(typename Items::value_type), "a table");
  items.resize(count);
  std::copy(raw.begin(), raw.end(), reinterpret_cast<char*>(items.data()));
}

bool is_sound(const Page& page, const Directory& directory) {
  const auto all = [](const auto& items, auto holds) {
    return std::all_of(items.begin(), items.end(), holds);
  };
  return page.first_via.size() == page.listings.size() + 1 &&
         std::is_sorted(page.first_via.begin(), page.first_via.end()) &&
         page.first_via.back() == page.vias.size() &&
         all(page.listings, [&](Listing each) { return directory.pivots.holds(each.hub); }) &&
         all(page.windows,
             [&](const Window& each) { return directory.pivots.holds(each.pivot); }) &&
         all(page.vias, [&](Via each) {
           return directory.steps.holds(each.step) && each.window < page.windows.size();
         });
}

}  // namespace

std::string encode(const Directory& directory) {
  std::string bytes;
  kit::append_bytes(bytes, format);
  append_array(bytes, directory.steps);
  for (const Page& page : directory.pages) {
    append_array(bytes, page.listings);
    append_array(bytes, page.first_via);
    append_array(bytes, page.vias);
    append_array(bytes, page.windows);
  }
  return bytes;
}

Directory decode(std::string_view bytes, const MeshQueries& queries) {
  kit::ByteReader reader("what hub-labels saved", bytes);
  if (reader.read<std::uint32_t>("the format's number") != format) {
    throw Error("the labels were saved by another version of hub-labels",
                "prepare and save them again");
  }
  Directory directory;
  const polyanya::Pivots pivots(queries);
  for (const polyanya::Pivot& pivot : pivots.all) directory.pivots.add(pivot.point(queries.mesh()));
  read_array(reader, directory.steps);
  for (const StepId id : directory.steps.ids()) {
    const Step& step = directory.steps[id];
    if (!directory.pivots.holds(step.pivot) || (step.next.valid() && step.next >= id)) {
      reader.fail("a way to a hub leaves the mesh, or has no end");
    }
  }
  directory.pages.resize(queries.mesh().polygons.size());
  for (Page& page : directory.pages) {
    read_array(reader, page.listings);
    read_array(reader, page.first_via);
    read_array(reader, page.vias);
    read_array(reader, page.windows);
    if (!is_sound(page, directory)) reader.fail("a polygon's labels are out of range");
  }
  if (reader.left() > 0) reader.fail("there are labels for more polygons than the mesh has");
  return directory;
}

}  // namespace navkiln::hub_labels
