#include "boundary.hpp"

namespace navkiln::c_api {
namespace {

thread_local std::string message;

NavkilnStatus fail(NavkilnStatus status, const char* text) noexcept {
  try {
    message = text;
    return status;
  } catch (const std::bad_alloc&) {
    return NAVKILN_OUT_OF_MEMORY;
  }
}

}  // namespace

void clear_message() noexcept { message.clear(); }

void report(const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) message += warning + "\n";
}

NavkilnStatus report_failure() noexcept {
  try {
    throw;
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

}  // namespace navkiln::c_api

const char* navkiln_version() { return navkiln::library_version(); }

const char* navkiln_message() { return navkiln::c_api::message.c_str(); }
