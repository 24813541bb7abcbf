#include "replies.hpp"

#include <fmt/core.h>

#include <cstdio>

#include "path_json.hpp"

namespace navkiln::server {
namespace {

Reply reply_to_fault(const std::exception& fault) {
  std::fprintf(stderr, "error: %s\n", fault.what());  // which cannot throw
  return json_reply({{"error", fault.what()}}, 500);
}

}  // namespace

Reply json_reply(const Json& body, int status) { return {status, json_text(body)}; }

Reply reply_to(const Refusal& refusal) {
  Json body = {{"error", refusal.what()}, {"field", refusal.field}};
  if (!refusal.limit.empty()) body["limit"] = refusal.limit;
  Reply reply = json_reply(body, refusal.status);
  reply.headers = refusal.headers;
  return reply;
}

Refusal refusal_of_edits(const std::string& message) {
  const bool names_field = message.starts_with("edits[");
  return {400, names_field ? message.substr(0, message.find_first_of(" :\n")) : "edits", message};
}

bool is_plain_error(const Error& error) {
  return dynamic_cast<const Refusal*>(&error) == nullptr &&
         dynamic_cast<const PluginError*>(&error) == nullptr &&
         dynamic_cast<const DamagedTiles*>(&error) == nullptr &&
         dynamic_cast<const Cancelled*>(&error) == nullptr;
}

Reply reply_to_exception() {
  try {
    throw;
  } catch (const Refusal& refusal) {
    return reply_to(refusal);
  } catch (const Cancelled&) {
    return json_reply(
        {{"error", "the server is stopping\nsend the request again to another, or later"}}, 503);
  } catch (const PluginError& fault) {
    return reply_to_fault(fault);
  } catch (const DamagedTiles& fault) {
    return reply_to_fault(fault);
  } catch (const Error& error) {
    return reply_to(Refusal(400, "body", error.what()));
  } catch (const std::exception& fault) {
    return reply_to_fault(fault);
  } catch (...) {
    return reply_to_fault(std::runtime_error("something threw what is no exception"));
  }
}

std::string shown(std::string_view text) {
  constexpr std::size_t longest = 80;
  return fmt::format("\"{}{}\"", text.substr(0, longest), text.size() > longest ? "..." : "");
}

}  // namespace navkiln::server
