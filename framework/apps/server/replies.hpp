#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "http.hpp"

namespace navkiln::server {

Reply json_reply(const nlohmann::ordered_json& body, int status = 200);

Reply reply_to(const Refusal& refusal);

// For the library's complaint about a list of edits, which starts with the field at fault if it
// has one.
Refusal refusal_of_edits(const std::string& message);

// Whether it is a complaint about the input, with no status or field yet.
bool is_plain_error(const Error& error);

// In a catch block: what the client is told about the exception.
Reply reply_to_exception();

// A client's text for a message: in quotes, and cut if it is long.
std::string shown(std::string_view text);

}  // namespace navkiln::server
