list(APPEND libraries Boost::headers nlohmann_json::nlohmann_json)
