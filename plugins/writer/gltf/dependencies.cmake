list(APPEND libraries shared::pictures shared::text nlohmann_json::nlohmann_json)
