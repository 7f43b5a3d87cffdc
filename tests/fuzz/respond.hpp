#pragma once

#include <cstdio>
#include <cstdlib>

#include "engine/engine.hpp"

namespace restrata::testing {

/// A result or a refusal is right for any input. A fault is a finding, as a crash is.
inline Response respond(Engine& engine, std::string_view request, std::string_view bulk = {}) {
    Response response = engine.respond(request, bulk);
    if (response.json.starts_with(R"({"fault")") ||
        response.json.starts_with(R"({"refusal":{"code":"out_of_memory")")) {
        std::fputs(response.json.c_str(), stderr);
        std::abort();
    }
    return response;
}

}  // namespace restrata::testing
