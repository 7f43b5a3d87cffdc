#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace restrata {

struct Response {
    /// {"result": …}, {"refusal": {code, message, option, answers}} or {"fault": message}
    std::string json;
    std::string bulk;
};

/// A request in, a response out. It holds one cohort and one running analysis.
/// wasm/protocol.ts lists the operations.
class Engine {
public:
    Engine();
    ~Engine();

    /// `request` is a JSON object that names its "operation". No exception gets out.
    Response respond(std::string_view request, std::string_view bulk = {});

    struct State;

private:
    std::unique_ptr<State> state_;
};

}  // namespace restrata
