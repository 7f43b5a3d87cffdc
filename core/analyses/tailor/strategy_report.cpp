#include "analyses/tailor/strategy_report.hpp"

#include "analyses/parts/reclassification_report.hpp"
#include "measures/net_benefit.hpp"

namespace restrata {
namespace {

constexpr Style tested_style{.decimals = 1, .as_percent = true};
constexpr std::array traced_widths{0.5, 0.75, 1.0, 1.25, 1.5, 1.75, 2.0, 2.25, 2.5, 3.0, 3.5, 4.0, 5.0, 6.0};
constexpr std::array traced_shares{0.01, 0.02, 0.035, 0.05, 0.075, 0.1, 0.15,
                                   0.2,  0.3,  0.4,   0.5,  0.6,   0.8, 1.0};

struct Strategy {
    std::string suffix;
    std::string title;
    Flags tested;
};

std::vector<Strategy> listed_strategies(const TestingStrategies& strategies, Index class_count) {
    std::vector<Strategy> all{{"_tailored", "By the rule", strategies.by_rule},
                              {"_near_cutoff", "Near a cut-off", strategies.near_cutoff}};
    if (class_count > 2)
        all.push_back({"_intermediate", "Intermediate class", strategies.intermediate(class_count)});
    all.push_back({"_all", "Everybody", Flags::Constant(strategies.by_rule.size(), true)});
    return all;
}

double share_of(const Flags& tested) { return static_cast<double>(tested.count()) / tested.size(); }

Reclassification table_after(const Comparison& comparison, const TestingStrategies& strategies,
                             const Flags& tested, const Outcome& outcome) {
    return reclassify(outcome, strategies.old_classes, strategies.classes_after(tested),
                      comparison.class_count());
}

Flags at_traced_width(const TestingStrategies& strategies, size_t step) {
    return TestingRule::within(strategies.width_needed, traced_widths[step]);
}

Flags at_traced_share(const TestingStrategies& strategies, size_t step) {
    return strategies.nearest_cutoff(std::lround(traced_shares[step] * strategies.by_rule.size()));
}

std::string against_everybody(const Estimate& gain) {
    const std::string numbers = nri_style.in_full(gain);
    if (!gain.has_interval()) return text("The difference is {}.", numbers);
    if (gain.lower > 0) return text("So the rule does better than testing everybody, by {}.", numbers);
    if (gain.upper < 0)
        return text("So the rule does worse than testing everybody: the difference is {}.", numbers);
    if (gain.lower == gain.upper) return "So the rule loses nothing in this cohort.";
    return text("The data cannot tell the two apart: the difference is {}.", numbers);
}

std::string against_rival(const TestingStrategies& strategies, const Estimates& estimates) {
    const Estimate& lead = estimates.at("gain_over_near_cutoff");
    const std::string rival =
        text("testing the {} whose old risk is nearest a cut-off", percent(share_of(strategies.near_cutoff)));
    const std::string nri = nri_style(estimates.at("nri_near_cutoff").value);
    if (lead.lower > 0) return text("It beats the simple alternative, {} (NRI {}).", rival, nri);
    const char* verdict = lead.upper < 0    ? "does better"
                          : lead.value <= 0 ? "does as well"
                                            : "may do as well";
    return text("Simply {} {} (NRI {}), and needs no rule.", rival, verdict, nri);
}

ReportTable strategy_table(const Comparison& comparison, const TestingStrategies& strategies,
                           const Estimates& estimates) {
    ReportTable table{
        .id = "strategies",
        .title = "Whom to test",
        .caption =
            "People who are not tested keep their old class, and every gain is over testing nobody. \"Near a "
            "cut-off\" tests as many people as the rule, by their old risk alone. Ranges are 95% intervals.",
        .columns = {"", "Nobody"},
        .rows = {{"Share tested", number_cell(0, tested_style)},
                 {"Moved up", count_cell(0)},
                 {"Moved down", count_cell(0)}}};
    const std::vector<Strategy> all = listed_strategies(strategies, comparison.class_count());
    for (const auto& [suffix, title, tested] : all) {
        const Moves moves = table_after(comparison, strategies, tested, comparison.cohort().outcome).moves;
        table.columns.push_back(title);
        table.rows[0].emplace_back(tested_style(share_of(tested)), share_of(tested),
                                   counted(tested.count(), "person", "people"));
        table.rows[1].push_back(count_cell(moves.up.people));
        table.rows[2].push_back(count_cell(moves.down.people));
    }
    const auto add = [&](Cell heading, const std::string& name, const Style& style, double factor = 1) {
        Row& row = table.rows.emplace_back(Row{std::move(heading), count_cell(0)});
        for (const Strategy& strategy : all) {
            const Estimate estimate = estimates.at(name + strategy.suffix).times(factor);
            row.push_back(estimate_cell(estimate, style));
            row.back().tone = tone_of_gain(estimate);
        }
    };
    add("NRI among events", "nri_events", nri_style);
    add("NRI among non-events", "nri_nonevents", nri_style);
    add("NRI", "nri", nri_style);
    for (size_t i = 0; i < comparison.cutoffs().size(); ++i) {
        add({"Net benefit at " + short_percent(comparison.cutoffs()[i]), missing,
             "Events found per 1,000 people, net of needless treatment"},
            text("net_benefit_{}", i + 1), {.decimals = 2, .with_sign = true}, 1000);
    }
    if (comparison.treatment())
        add({"Events prevented", missing, "Treating more people prevents more, too"}, "prevented",
            events_style(estimates.at("prevented_all")));
    return table;
}

Plot benefit_plot(const Comparison& comparison, const TestingStrategies& strategies,
                  const Estimates& estimates) {
    const auto curve = [&](std::string name, Colour colour, const std::string& key, size_t steps,
                           auto tested_at) {
        Series series{.name = std::move(name), .colour = colour, .x = {0}, .y = {0}};
        for (size_t step = 0; step < steps; ++step) {
            series.x.push_back(share_of(tested_at(strategies, step)));
            series.y.push_back(estimates.at(text("trace.{}.{}", key, step)).value);
        }
        return series;
    };
    Plot plot{
        .id = "benefit",
        .title = "Benefit against share tested",
        .caption =
            "The rule's curve runs from a width of 0.5 SD to 6 SD, and its dot is the chosen width. Higher "
            "and further left is better. The dashed line is the NRI of testing everybody.",
        .x = {.label = "Share of people tested", .scale = Scale::percent, .minimum = 0, .maximum = 1},
        .y = {.label = "NRI"},
        .series = {
            {.mark = Mark::reference, .y = {estimates.at("nri_all").value}},
            curve("By the rule", Colour::new_model, "width", traced_widths.size(), at_traced_width),
            curve("Near a cut-off", Colour::old_model, "share", traced_shares.size(), at_traced_share)}};
    for (const auto& [suffix, title, tested] : listed_strategies(strategies, comparison.class_count())) {
        const Colour colour = suffix == "_tailored"      ? Colour::new_model
                              : suffix == "_near_cutoff" ? Colour::old_model
                              : suffix == "_all"         ? Colour::neutral
                                                         : Colour::group_5;
        plot.series.push_back(
            {Mark::points, title, colour, {share_of(tested)}, {estimates.at("nri" + suffix).value}});
    }
    return plot;
}

}  // namespace

Measurements measure_strategies(const Comparison& comparison, const TestingStrategies& strategies,
                                const Outcome& outcome, std::optional<Random> random) {
    const std::optional<Treatment>& treatment = comparison.treatment();
    const Vector remaining = treatment ? treatment->remaining(random) : Vector();
    const Vector untested = net_benefits(outcome, strategies.old_classes, comparison.cutoffs());
    Measurements measurements;
    Numbers nris;
    for (const auto& [suffix, title, tested] : listed_strategies(strategies, comparison.class_count())) {
        const Classes classes = strategies.classes_after(tested);
        const Reclassification table =
            reclassify(outcome, strategies.old_classes, classes, comparison.class_count());
        nris.push_back(table.moves.nri());
        measurements.add("nri" + suffix, table.moves.nri());
        measurements.add("nri_events" + suffix, table.moves.nri_events());
        measurements.add("nri_nonevents" + suffix, table.moves.nri_nonevents());
        const Vector benefits = net_benefits(outcome, classes, comparison.cutoffs()) - untested;
        for (Index i = 0; i < benefits.size(); ++i)
            measurements.add(text("net_benefit_{}{}", i + 1, suffix), benefits[i]);
        if (!treatment) continue;
        const Untreated untreated = by_own_rates(table.people, table.events, treatment->received(remaining));
        measurements.add("prevented" + suffix, untreated.impact(remaining).prevented);
    }
    measurements.add("gain", nris[0] - nris.back());
    measurements.add("gain_over_near_cutoff", nris[0] - nris[1]);
    return measurements;
}

Measurements measure_fixed_rule(const Comparison& comparison, const TestingStrategies& strategies,
                                const Outcome& outcome) {
    Measurements measurements;
    measure_nri(measurements, table_after(comparison, strategies, strategies.by_rule, outcome).moves,
                "fixed_rule_");
    measurements.add("share_tested",
                     strategies.by_rule.cast<double>().matrix().dot(outcome.counts()) / outcome.people());
    return measurements;
}

Measurements trace_strategies(const Comparison& comparison, const TestingStrategies& strategies,
                              const Outcome& outcome) {
    Measurements measurements;
    const auto add = [&](const char* key, size_t step, const Flags& tested) {
        measurements.add(text("trace.{}.{}", key, step),
                         table_after(comparison, strategies, tested, outcome).moves.nri());
    };
    for (size_t step = 0; step < traced_widths.size(); ++step)
        add("width", step, at_traced_width(strategies, step));
    for (size_t step = 0; step < traced_shares.size(); ++step)
        add("share", step, at_traced_share(strategies, step));
    return measurements;
}

Texts testing_verdict(const TestingStrategies& strategies, const Estimates& estimates) {
    const Estimate& tailored = estimates.at("nri_tailored");
    const Estimate& all = estimates.at("nri_all");
    if (strategies.old_classes == strategies.new_classes)
        return {"Nobody is reclassified, so the new test would change nobody's class."};
    if (!strategies.by_rule.any()) {
        return {text(
            "The rule tests nobody. Testing everybody gives a net reclassification improvement (NRI) of {}.",
            nri_style.in_full(all))};
    }
    Texts sentences{
        text("Testing only the {} who match the rule gives a net reclassification improvement (NRI) of {}, "
             "against {} for testing everybody.",
             percent(share_of(strategies.by_rule)), nri_style.in_full(tailored), nri_style(all.value)),
        against_everybody(estimates.at("gain")), against_rival(strategies, estimates)};
    if (tailored.lower <= 0 && all.lower <= 0)
        sentences.emplace_back(
            "Neither the rule nor testing everybody is clearly better than testing nobody.");
    return sentences;
}

Figures testing_figures(const TestingStrategies& strategies, const Estimates& estimates,
                        bool is_cross_validated) {
    const Flags& tested = strategies.by_rule;
    Figures figures{{{"Share tested", percent(share_of(tested)),
                      text("{} of {}", whole(tested.count()), counted(tested.size(), "person", "people")),
                      "Those who match the rule."}}};
    const auto add = [&](std::string label, const char* name, std::string meaning) {
        figures.items.push_back(figure(std::move(label), estimates.at(name), nri_style, std::move(meaning)));
        figures.items.back().tone = tone_of_gain(estimates.at(name));
    };
    add("NRI, testing by the rule", "nri_tailored",
        is_cross_validated ? "Judged on people whom the rule was not learnt from."
                           : "The net share moved the right way.");
    add("NRI, testing everybody", "nri_all", "The new model for all.");
    if (!is_cross_validated) return figures;
    add("The paper's figure", "fixed_rule_nri",
        "The rule held fixed, and judged on the people it was learnt from. This flatters it.");
    figures.items.back().tone = Tone::muted;
    return figures;
}

void report_strategies(Report& report, const Comparison& comparison, const TestingStrategies& strategies,
                       const Estimates& estimates) {
    report.sections.push_back({"strategies",
                               "Is the rule worth it?",
                               {benefit_plot(comparison, strategies, estimates),
                                strategy_table(comparison, strategies, estimates)}});

    const Outcome& outcome = comparison.cohort().outcome;
    const Reclassification table = table_after(comparison, strategies, strategies.by_rule, outcome);
    Estimates as_observed;
    for (const char* name : {"nri", "nri_events", "nri_nonevents"})
        as_observed[name] = estimates.at(text("fixed_rule_{}", name));
    Section& section = report.sections.emplace_back("tailored", "Reclassification under the rule");
    section.blocks.emplace_back(
        Paragraph{movement_sentence(table) +
                  " These tables are as observed in this cohort, with the rule held fixed."});
    section.blocks.append_range(
        nri_blocks(table, comparison.class_names(), as_observed, outcome.kind() != OutcomeKind::yes_no));
}

}  // namespace restrata
