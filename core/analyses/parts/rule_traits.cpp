#include "analyses/parts/rule_traits.hpp"

#include <algorithm>

#include "analyses/parts/model_terms.hpp"

namespace restrata {
namespace {

constexpr size_t most_traits = 20;
constexpr size_t most_trait_levels = 20;

bool has_two_values_at_most(const Numbers& values) {
    Numbers seen;
    for (const double value : values) {
        if (!is_missing(value) && !std::ranges::contains(seen, value)) seen.push_back(value);
        if (seen.size() > 2) return false;
    }
    return true;
}

void check_known_before_test(const Table& table, const Options& options, Index position) {
    const bool is_marker = names_column(table, options, "marker", position);
    if (!is_marker && !names_column(table, options, "new", position)) return;
    throw Refusal("marker_as_trait",
                  text("{} is the new {}, so it is known only after the test. A rule for whom to test can "
                       "use only what is "
                       "known before it. Leave it out of the traits.",
                       in_quotes(table.columns[position].name), is_marker ? "marker" : "risk"),
                  "traits");
}

}  // namespace

Declarations rule_options() {
    using enum OptionKind;
    return {
        {"traits", column, "Traits", "What is known about a person before the new test, such as age and sex.",
         true},
        {.name = "width",
         .kind = number,
         .label = "Width, in standard deviations",
         .help = "How far from a subgroup's mean a person may lie and still match it. A narrower rule tests "
                 "fewer.",
         .fallback = "2",
         .minimum = 0.1,
         .maximum = 10},
        {"drop", text, "Subgroups to leave out", "By their names in the result, such as C2.", true},
        {"exclude-incorrect", flag, "Do not test those who also match a subgroup that moved the wrong way"},
        {.name = "censored",
         .kind = choice,
         .label = "People lost before the horizon",
         .help = "Whether their move was right is unknown. This decides only the subgroups: every measure "
                 "allows for censoring.",
         .fallback = "unknown",
         .choices = {{"unknown", "Join no group"}, {"non-events", "Count as non-events, as in the paper"}}},
        {.name = "cluster-from",
         .kind = integer,
         .label = "Smallest group to cluster",
         .help = "A smaller group is left whole, or split by one trait.",
         .fallback = "32",
         .minimum = 10},
        {"split-by", column, "Split small groups by",
         "One of the traits, which must be a category. The paper used sex."},
        {.name = "noise",
         .kind = proportion,
         .label = "Noise handling",
         .help = "In groups of over 512, sub-clusters under this share of the largest may be outliers. 0 for "
                 "none.",
         .fallback = "0.25"},
    };
}

std::vector<Source> trait_sources(const Table& table, const Options& options) {
    const Texts& references = options.texts("traits");
    if (references.empty() || references.size() > most_traits) {
        throw Refusal(references.empty() ? "missing_option" : "too_many_traits",
                      text("Choose from 1 to {} traits: what is known about a person before the new test.",
                           most_traits),
                      "traits");
    }
    std::vector<Source> sources = predictor_sources(table, options, "traits");
    for (size_t place = 0; place < sources.size(); ++place) {
        Source& source = sources[place];
        check_known_before_test(table, options, table.position(references[place], "traits"));
        if (source.variable.levels.size() > most_trait_levels) {
            throw Refusal(
                "too_many_levels",
                text("{} has {} different values, and a trait may have {}. Merge some, or leave it out.",
                     in_quotes(source.variable.name), source.variable.levels.size(), most_trait_levels),
                "traits");
        }
        if (source.variable.is_category() || !has_two_values_at_most(source.values)) continue;
        Column column = table.categories(references[place], "traits");
        source.variable.levels = std::move(column.levels);
        source.values = std::move(column.values);
    }
    return sources;
}

TailoringOptions chosen_tailoring(const Table& table, const Options& options,
                                  std::span<const Variable> traits) {
    TailoringOptions chosen{
        .subgroups = {.cluster_from = options.number("cluster-from"), .noise_share = options.number("noise")},
        .lost_are_nonevents = options.text("censored") == "non-events",
        .width = options.number("width"),
        .exclude_incorrect = options.flag("exclude-incorrect")};
    if (!options.has("split-by")) return chosen;
    const std::string& name = table.column(options.text("split-by"), "split-by").name;
    const auto trait = std::ranges::find(traits, name, &Variable::name);
    if (trait == traits.end() || !trait->is_category()) {
        throw Refusal("bad_split",
                      text("Small groups can be split only by a trait that is a category, and {} is not one.",
                           in_quotes(name)),
                      "split-by");
    }
    chosen.subgroups.split_by = trait - traits.begin();
    return chosen;
}

Indices dropped_rows(const Options& options, const MovedGroups& groups) {
    Texts wanted;
    for (const std::string& name : options.texts("drop")) wanted.push_back(lower_case(name));
    Texts names;
    Indices rows;
    for (const MovedGroup& group : groups) {
        if (!group.is_correct() && !options.flag("exclude-incorrect")) continue;
        for (Index label = 0; label < group.subgroup_count(); ++label) {
            if (std::erase(wanted, lower_case(names.emplace_back(group.subgroup_name(label)))) == 0) continue;
            for (size_t member = 0; member < group.rows.size(); ++member) {
                if (group.subgroups.merged[member] == label) rows.push_back(group.rows[member]);
            }
        }
    }
    if (!wanted.empty()) {
        throw Refusal(
            "unknown_subgroup",
            text("The rule has no subgroup {} to leave out. It has {}.",
                 in_quotes(capitalised(wanted.front())), names.empty() ? "none" : listed(names, 60)),
            "drop", {{"Keep every subgroup", "drop", ""}});
    }
    std::ranges::sort(rows);
    return rows;
}

Index recorded_decimals(const VectorView& values) {
    const double sd = std::sqrt((values.array() - values.mean()).square().mean());
    Index decimals = 0;
    for (double scale = 1; sd * scale < 100 && decimals < 12; scale *= 10, ++decimals) {
        const auto is_whole = [&](double value) {
            return std::abs(value * scale - std::round(value * scale)) <= 1e-7 * std::abs(value * scale);
        };
        if (std::ranges::all_of(values, is_whole)) break;
    }
    return decimals;
}

}  // namespace restrata
