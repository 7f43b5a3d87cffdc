// Any text as a request to an engine that holds a small cohort, or as a model file.
#include <cstdint>

#include "base/random.hpp"
#include "base/refusal.hpp"
#include "models/model_file.hpp"
#include "respond.hpp"

namespace {

constexpr std::string_view cohort =
    "id,time,event,old,new,age,sex,marker,start,end\n"
    "1,5.3,0,0.17,22%,53,m,<0.1,01/02/2011,2016-04-05\n"
    "2,1.1,1,0.31,47%,67,f,1.6,03/04/2011,2012-04-03\n"
    "3,6.7,0,0.25,3%,62,m,2.7,05/06/2012,\n"
    "4,2.5,1,0.08,12%,999,f,not done,07/08/2010,2013-01-01\n"
    "4,3.5,2,0.52,61%,71,F,0.4,,2014-02-11\n"
    "6,8.0,0,0.05,2%,44,m,0.9,09/10/2011,2019-10-09\n";

/// A model that was accepted must be accepted again once it is written.
void read_as_model(const std::string& input) {
    restrata::ModelPointer model;
    try {
        model = restrata::load_model(input, "model");
    } catch (const restrata::Refusal&) {
        return;
    }
    if (input.starts_with('{')) restrata::load_model(restrata::model_file(*model), "model");
}

void gather_values(restrata::Json& json, std::vector<restrata::Json*>& values, int depth = 0) {
    values.push_back(&json);
    if (!json.is_structured() || depth > 10) return;
    for (restrata::Json& inner : json) gather_values(inner, values, depth + 1);
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's entry points.
extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t most);

/// Changing bytes rarely leaves valid JSON, so every other mutation replaces one value.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t most, unsigned seed) {
    using restrata::Json;
    static const Json awkward =
        Json::parse(R"([null, true, 0, -1, 0.5, 1e308, -1e-320, 4294967296, "", "#9", "#0",
        "age", "marker", "sex", "start", "1e308", "2012-01-01", "100%", "=", [], [0], [[]], {}])");
    Json json = Json::parse(data, data + size, nullptr, false);
    if (seed % 2 == 0 || json.is_discarded()) return LLVMFuzzerMutate(data, size, most);

    std::vector<Json*> values;
    gather_values(json, values);
    restrata::Random random(seed);
    const Json replacement =
        random.below(3) == 0 ? *values[random.below(values.size())] : awkward[random.below(awkward.size())];
    *values[random.below(values.size())] = replacement;
    return json.dump().copy(reinterpret_cast<char*>(data), most);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using restrata::testing::respond;
    const std::string input(reinterpret_cast<const char*>(data), size);
    // A valid request may ask for hours of resampling, which is no finding.
    if (input.contains("\"run\"")) return -1;

    read_as_model(input);
    restrata::Engine engine;
    if (restrata::Json::accept(input)) respond(engine, R"({"operation":"read_text"})", cohort);
    const std::string as_model =
        R"({"operation":"open","analysis":"predict","options":{"model":)" + input + "}}";
    respond(engine, input.contains("\"operation\"") ? input : as_model);
    respond(engine, R"({"operation":"preview"})");
    respond(engine, R"({"operation":"report"})");
    return 0;
}
// NOLINTEND(readability-identifier-naming)
