#include <algorithm>

#include "base/wording.hpp"
#include "models/file/reading.hpp"

namespace restrata {
namespace {

void read_levels(const Fields& fields, Input& input) {
    fields.allow_only({"name", "label", "help", "levels", "level_labels", "not_measured", "reference"});
    input.levels = fields.texts("levels");
    fields.require(!input.levels.empty() && are_distinct_names(input.levels),
                   "each level needs a name of its own.");
    input.level_labels = fields.texts("level_labels");
    fields.require(input.level_labels.empty() || input.level_labels.size() == input.levels.size(),
                   "there must be a label for each level.");
    if (fields.has("not_measured")) input.not_measured = fields.choice("not_measured", input.levels);
    if (fields.has("reference")) input.reference = fields.choice("reference", input.levels);
}

void read_measurement(const Fields& fields, Input& input) {
    fields.allow_only(
        {"name", "label", "help", "unit", "other_units", "minimum", "maximum", "usual", "reference"});
    if (const std::string unit = fields.text("unit"); !unit.empty()) input.units = {{unit}};
    for (const Fields& other : fields.objects("other_units", input.title() + ", other unit")) {
        other.allow_only({"name", "factor"});
        other.require(!input.units.empty(), "the model's own unit must be named too.");
        const Unit unit{other.text("name"), other.number("factor")};
        other.require(!unit.name.empty() && !std::ranges::contains(input.units, unit.name, &Unit::name),
                      "it needs a name of its own.");
        other.require(unit.factor > 0, "its factor must be above 0.");
        input.units.push_back(unit);
    }
    input.valid = {fields.number("minimum", -infinity), fields.number("maximum", infinity)};
    fields.require(input.valid.minimum < input.valid.maximum, "the lowest value must be below the highest.");
    if (fields.has("usual")) {
        const Numbers usual = fields.numbers("usual");
        fields.require(usual.size() == 2 && usual[0] < usual[1], R"("usual" needs two rising numbers.)");
        input.usual = {usual[0], usual[1]};
    }
    input.reference = fields.number("reference");
}

}  // namespace

bool are_distinct_names(Texts names) {
    std::ranges::transform(names, names.begin(), lower_case);
    std::ranges::sort(names);
    return std::ranges::adjacent_find(names) == names.end() && !std::ranges::contains(names, "");
}

std::vector<Input> read_inputs(const Fields& file) {
    std::vector<Input> inputs;
    for (const Fields& numbered : file.objects("inputs", "Input")) {
        Input input{{.name = numbered.text("name"), .label = numbered.text("label")}, numbered.text("help")};
        numbered.require(!input.name.empty(), "it needs a name.");
        const Fields fields = numbered.called(in_quotes(input.title()));
        fields.require(!std::ranges::contains(inputs, input.name, &Input::name),
                       "another input has this name.");
        (fields.has("levels") ? read_levels : read_measurement)(fields, input);
        inputs.push_back(std::move(input));
    }
    file.require(!inputs.empty(), "it needs at least one input.");
    return inputs;
}

}  // namespace restrata
