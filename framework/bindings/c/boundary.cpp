#include "boundary.hpp"

#include <cstring>

#include "loaded.hpp"
#include "thread_own.hpp"

namespace navkiln::c_api {
namespace {

std::string& message() { return thread_own<std::string, struct Message>(); }

NavkilnStatus fail(NavkilnStatus status, const char* text) noexcept {
  try {
    message() = text;
    return status;
  } catch (const std::bad_alloc&) {
    return NAVKILN_OUT_OF_MEMORY;
  }
}

}  // namespace

void clear_message() { message().clear(); }

void report(const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) message() += warning + "\n";
}

NavkilnStatus report_failure() noexcept {
  try {
    throw;
  } catch (const Cancelled& failure) {
    return fail(NAVKILN_CANCELLED, failure.what());
  } catch (const PluginOutOfMemory& failure) {
    return fail(NAVKILN_OUT_OF_MEMORY, failure.what());
  } catch (const PluginError& failure) {
    return fail(NAVKILN_PLUGIN_FAILED, failure.what());
  } catch (const Error& failure) {
    return fail(NAVKILN_BAD_INPUT, failure.what());
  } catch (const std::bad_alloc&) {
    return fail(NAVKILN_OUT_OF_MEMORY, "out of memory");
  } catch (const std::exception& failure) {
    return fail(NAVKILN_FAILED, failure.what());
  } catch (...) {
    return fail(NAVKILN_FAILED, "unknown failure");
  }
}

std::filesystem::path path_of(const char* file, const char* argument) {
  const std::string_view bytes = need(file, argument);
  return std::u8string(bytes.begin(), bytes.end());
}

MeshSource source_of(const NavkilnSource* source) {
  const NavkilnSource given = *need(source, "source");
  const std::shared_ptr<void> user(given.user, [close = given.close](void* it) {
    if (close != nullptr) close(it);
  });
  return {
      "the mesh's source", given.size,
      [user, read = need(given.read, "source.read")](std::uint64_t offset, std::span<char> bytes) {
        if (read(user.get(), offset, bytes.data(), bytes.size()) != 0) return;
        throw Error("the mesh's source could not read from byte " + std::to_string(offset),
                    "check its size, and the archive that it reads");
      }};
}

void hand_over(const World& made, NavkilnWorld** world) {
  report(made.warnings());
  *world = new NavkilnWorld{made};
}

Costs costs_of(const NavkilnCost* costs, std::size_t count) {
  Costs by_area;
  for (const NavkilnCost& cost : array(costs, count, "costs")) {
    by_area[need(cost.area, "costs.area")] = cost.cost;
  }
  return by_area;
}

Tags tags_of(const char* const* names, std::size_t count, const char* argument) {
  Tags tags;
  for (const char* name : array(names, count, argument)) tags.insert(need(name, argument));
  return tags;
}

std::string_view bytes_of(const void* bytes, std::size_t size) {
  return {array(static_cast<const char*>(bytes), size, "bytes").data(), size};
}

void give_bytes(std::string_view content, void** bytes, std::size_t* size) {
  need(bytes, "bytes");
  need(size, "size");
  *bytes = std::memcpy(::operator new(content.size()), content.data(), content.size());
  *size = content.size();
}

}  // namespace navkiln::c_api

const char* navkiln_version() { return navkiln::library_version(); }

const char* navkiln_message() try {
  return navkiln::c_api::message().c_str();
} catch (const std::bad_alloc&) {
  return "out of memory";
}
