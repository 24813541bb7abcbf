#pragma once

#include <map>
#include <navkiln/stages/reader.hpp>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "accessor.hpp"
#include "budget.hpp"

namespace navkiln::models {

using Json = nlohmann::json;

inline constexpr const char* draco_extension = "KHR_draco_mesh_compression";

// Null, and so empty, if the parent lacks it.
const Json& member(const Json& parent, const char* key);
const Json& extension(const Json& parent, const char* name);

// A count or an index. Any other number is taken as one that is too large.
std::size_t whole(const Json& number);

// The JSON of a .gltf or a .glb, and the data that it points to. Buffers are read when first used.
class GltfFile {
 public:
  GltfFile(const ReadRequest& request, bool is_binary);
  GltfFile(const GltfFile&) = delete;
  GltfFile& operator=(const GltfFile&) = delete;
  ~GltfFile() = default;

  [[nodiscard]] const Json& list(const char* name) const { return member(document_, name); }
  [[nodiscard]] const Json& item(const char* list_name, const Json& index) const;
  [[nodiscard]] Budget& budget() { return budget_; }

  std::string_view view(const Json& index);
  const Accessor& accessor(const Json& index);

  [[nodiscard]] const std::vector<std::string>& named_files() const { return named_files_; }
  [[nodiscard]] std::size_t size_with_buffers() const { return size_; }

  // Calls `work`. Meanwhile, faults are blamed on that item of the list, such as "meshes[2]".
  template <class Work>
  auto within(const char* list_name, std::size_t index, const Work& work) {
    const Place outer = std::exchange(place_, {list_name, index});
    auto result = blaming_json(work);
    place_ = outer;
    return result;
  }

  // Calls `work`, and turns a missing key or a wrong type into an `Error`.
  template <class Work>
  auto blaming_json(const Work& work) const {
    try {
      return work();
    } catch (const Json::exception& fault) {
      const std::string_view words = fault.what();
      fail("it is not as glTF has it: " + std::string(words.substr(words.find(']') + 2, 200)));
    }
  }

  [[noreturn]] void fail(
      const std::string& problem,
      const std::string& remedy = "the file is damaged: export the level again") const;

 private:
  struct Place {
    const char* list = nullptr;
    std::size_t index = 0;
  };

  void parse_glb();
  void check_extensions() const;
  void find_files();
  std::string_view buffer(const Json& index);
  std::string load_buffer(const Json& described);
  std::string_view slice(const Json& range);
  std::string decompress(const Json& compressed);
  Accessor make_accessor(const Json& described);
  void locate(Accessor& accessor, const Json& where);
  [[nodiscard]] const Component* component(const Json& described) const;

  const ReadRequest& request_;
  Budget budget_;
  Json document_;
  std::optional<std::string_view> binary_chunk_;
  std::vector<std::string> named_files_;
  std::size_t size_;
  Place place_;
  std::map<std::size_t, std::string> buffers_;
  std::map<std::size_t, std::string> decompressed_;  // by buffer view
  std::map<std::size_t, Accessor> accessors_;
};

}  // namespace navkiln::models
