#include "base/wording.hpp"
#include "models/file/reading.hpp"
#include "models/model_file.hpp"
#include "models/published.hpp"

namespace restrata {
namespace {

constexpr size_t largest_model_file = 2'000'000;

ModelCard read_description(const Fields& file) {
    ModelCard card{.title = file.text("title"),
                   .source = file.text("source"),
                   .outcome = file.text("outcome"),
                   .population = file.text("population"),
                   .notes = file.texts("notes"),
                   .validation = file.texts("validation"),
                   .time_unit = file.text("time_unit")};
    file.require(!card.title.empty(), "it needs a title.");
    if (!card.time_unit.empty()) file.choice("time_unit", Texts{"days", "months", "years"});
    return card;
}

}  // namespace

ModelPointer read_any_model(const Fields& file, const std::string& option) {
    if (file.text("format") != "restrata-model") {
        throw Refusal("bad_model", "This is not a Restrata model file.", option);
    }
    const double version = file.number("version");
    file.require(version == model_file_version,
                 text("its format is version {}, and this Restrata reads version {}.", significant(version),
                      model_file_version));
    if (file.has("built_in")) {
        file.allow_only({"format", "version", "built_in"});
        return published_model(file.text("built_in"), option);
    }
    file.allow_only({"format", "version", "title", "source", "outcome", "population", "notes", "validation",
                     "time_unit", "inputs", "regression", "groups", "rule"});
    ModelCard card = read_description(file);
    card.inputs = read_inputs(file);
    return file.has("rule") ? read_testing_rule(file, std::move(card), option)
                            : read_regression(file, std::move(card));
}

ModelPointer read_model(const Json& file, const std::string& option) {
    return read_any_model(Fields(file, option), option);
}

ModelPointer load_model(std::string_view name_or_text, const std::string& option) {
    const bool is_name =
        name_or_text.size() < 60 && name_or_text.find_first_of("{[\n") == std::string_view::npos;
    if (is_name) return published_model(name_or_text, option);
    if (name_or_text.size() > largest_model_file) {
        throw Refusal("bad_model", "This is too large for a model file, which has at most 2 MB.", option);
    }
    // Copying and destroying JSON recurse, so its depth is limited.
    const auto limit_depth = [&](int depth, Json::parse_event_t, const Json&) {
        if (depth > 24) throw Refusal("bad_model", "The model file is nested too deeply.", option);
        return true;
    };
    const Json file = Json::parse(name_or_text, limit_depth, false);
    if (file.is_discarded()) {
        throw Refusal("bad_model", "This is not a model file: it is not JSON, or it is cut short.", option);
    }
    return read_model(file, option);
}

}  // namespace restrata
