// The report's parts on the score, its groups and its performance.
#include "analyses/develop/findings.hpp"
#include "analyses/parts/card_wording.hpp"
#include "analyses/parts/performance.hpp"
#include "base/ranking.hpp"
#include "measures/calibration.hpp"
#include "procedures/score_validation.hpp"

namespace restrata {
namespace {

constexpr Style fine_percent{.decimals = 1, .as_percent = true};

std::string level_text(const Variable& variable, double value) {
    return variable.is_category() ? variable.levels[static_cast<size_t>(value)] : significant(value, 6);
}

/// The values at which a predictor's factor is tabulated, each with its label.
std::map<double, std::string> tabulated_values(const Findings& findings, const Term& term) {
    const Variable& variable = findings.request.variable(term.variable);
    const double limit = term.parameters.empty() ? missing : term.parameters[0];
    if (term.shape == Shape::split)
        return {{limit, "up to " + exact_text(limit)},
                {std::nextafter(limit, infinity), "above " + exact_text(limit)}};

    const Numbers sorted = findings.request.recorded(term.variable);
    Numbers values = distinct_values(sorted);
    if (!variable.is_category() && values.size() > 8) {
        values.clear();
        // The ends stay a few patients short of the extremes.
        const double tail = std::clamp(4 / static_cast<double>(sorted.size()), 0.01, 0.25);
        for (const double share :
             {tail, std::max(tail, 0.05), 0.25, 0.5, 0.75, std::min(1 - tail, 0.95), 1 - tail})
            values.push_back(round_quantile(sorted, share));
    }
    values.push_back(findings.score.reference[term.variable]);
    std::map<double, std::string> labels;
    for (const double value : values) {
        const bool is_flat = (term.shape == Shape::flat_above && value >= limit) ||
                             (term.shape == Shape::flat_below && value <= limit);
        if (!is_flat) labels[value] = level_text(variable, value);
    }
    if (term.shape == Shape::flat_above) labels[limit] = exact_text(limit) + " or more";
    if (term.shape == Shape::flat_below) labels[limit] = exact_text(limit) + " or less";
    return labels;
}

ReportTable factor_table(const Findings& findings, const Term& term) {
    const Variable& variable = findings.request.variable(term.variable);
    const auto part = [&](double value) {
        return findings.score.part(term.variable, Vector::Constant(1, value))[0];
    };
    const double origin = part(findings.score.reference[term.variable]);
    ReportTable table{
        .id = text("factors-{}", term.variable + 1), .columns = {variable.name, "Factor"}, .compact = true};
    for (const auto& [value, label] : tabulated_values(findings, term)) {
        const double factor = std::exp(part(value) - origin);
        table.rows.push_back({Cell(label, missing, factor == 1 ? "reference" : ""),
                              Cell(factor < 0.1 || factor >= 100 ? significant(factor, 2)
                                                                 : decimal(factor, factor < 10 ? 2 : 1),
                                   factor)});
    }
    if (table.rows.size() > 3 && term.width() == 1 && term.shape != Shape::log &&
        term.shape != Shape::polynomial) {
        const double from = term.shape == Shape::linear ? 0 : term.parameters[0];
        const double step = part(from + 1) - part(from - 1);
        table.caption = text("Each unit multiplies it by {}.",
                             significant(std::exp(term.shape == Shape::linear ? step / 2 : step), 5));
    }
    return table;
}

/// Round scores that span nearly everyone's.
Numbers round_scores(const Numbers& sorted) {
    const double low = std::max(quantile(sorted, 0.01), 1e-4);
    const double high = std::min(quantile(sorted, 0.99), 1e6);
    const Numbers steps = high / low > 100 ? Numbers{1, 2, 5}
                          : high / low > 8 ? Numbers{1, 1.5, 2, 3, 5, 7}
                                           : Numbers{1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 6, 8};
    Numbers scores;
    for (int exponent = -4; exponent <= 6; ++exponent) {
        for (const double step : steps) {
            const double score = step * std::pow(10.0, exponent);
            if (score > low / 1.3 && score < 1.3 * high) scores.push_back(score);
        }
    }
    return scores;
}

ReportTable risk_table(const Findings& findings, const RegressionModel& model) {
    const Regression& regression = model.regression();
    const bool is_shrunk = findings.standing == Standing::validated;
    ReportTable table{
        .id = "risks",
        .title = is_shrunk ? "From score to risk" : "From score to risk (not shrunk)",
        .caption =
            is_shrunk
                ? text("These risks are drawn towards the average by the validated slope, {}, so that they "
                       "hold for new patients.",
                       decimal(regression.shrinkage, 2))
                : "Without resamples these risks are not shrunk, and will be too extreme in new patients.",
        .columns = {"Score"}};
    for (const Baseline& baseline : regression.baselines) {
        table.columns.push_back("Risk" + within_horizon(model.card(), baseline.horizon));
    }
    for (const double score :
         round_scores(sorted_values(findings.score.pooled_score(findings.cohort().predictors)))) {
        Row& row = table.rows.emplace_back(Row{Cell(significant(score), score)});
        const double predictor = regression.shrinkage * (model.reference_predictor() + std::log(score));
        for (const Baseline& baseline : regression.baselines)
            row.push_back(number_cell(from_link(calibration_link(findings.kind()),
                                                Vector::Constant(1, baseline.intercept + predictor))[0],
                                      fine_percent));
    }
    return table;
}

Plot corrected_calibration(const Findings& findings) {
    const Cohort& cohort = findings.cohort();
    const Regression& model = findings.score.regression.model;
    const Numbers sorted = sorted_values(model.risk(*cohort.predictors.set(0), model.baselines.front()));
    Series apparent{.name = "Apparent", .colour = Colour::old_model};
    Series corrected{.name = "Corrected for optimism", .colour = Colour::new_model};
    const Numbers grid = calibration_grid();
    for (size_t place = 0; place < grid.size(); ++place) {
        if (grid[place] < quantile(sorted, 0.01) || grid[place] > quantile(sorted, 0.99)) continue;
        const Estimate& observed = findings.estimates.at(text("curve.{}", place));
        const auto bounded = [](double risk) { return std::clamp(risk, 0.0, 1.0); };
        apparent.x.push_back(grid[place]);
        apparent.y.push_back(findings.resamples > 0 ? observed.apparent : observed.value);
        corrected.y.push_back(bounded(observed.value));
        corrected.lower.push_back(bounded(observed.lower));
        corrected.upper.push_back(bounded(observed.upper));
    }
    corrected.x = apparent.x;
    const double limit = std::min(1.0, std::ceil(25 * quantile(sorted, 0.99)) / 20);
    Plot plot{.id = "calibration",
              .title = "Calibration, before shrinking",
              .caption =
                  "Risks are right where the curve follows the dashed line. A flatter curve means that they "
                  "are too extreme, which shrinking repairs.",
              .x = {"Predicted risk" + cohort.within(), Scale::percent, 0, limit},
              .y = {"Observed risk", Scale::percent, 0, limit},
              .series = {{.mark = Mark::reference, .x = {0, limit}, .y = {0, limit}}, apparent},
              .compact = true};
    if (findings.resamples > 0) plot.series.push_back(corrected);
    return plot;
}

}  // namespace

void report_score(Report& report, const Findings& findings, const RegressionModel& model) {
    const RiskScore& score = findings.score;
    Section section{"score", "The score"};
    if (findings.kind() == OutcomeKind::competing) {
        section.blocks.emplace_back(
            Paragraph{text("With competing events, the score is the predicted risk{}. It draws on a model "
                           "for each cause, so it has "
                           "no table of factors: use the calculator.",
                           findings.cohort().within())});
        report.sections.push_back(std::move(section));
        return;
    }
    Texts reference;
    for (const Term& term : score.terms()) {
        const Variable& variable = findings.request.variable(term.variable);
        reference.push_back(
            text("{} {}", variable.name, level_text(variable, score.reference[term.variable])));
    }
    section.blocks.emplace_back(Paragraph{text(
        "Look up a factor for each predictor, and multiply them. Between two rows, take a factor in between. "
        "The product is "
        "the patient's {} against a reference patient with {}.",
        findings.kind() == OutcomeKind::yes_no ? "odds" : "hazard", listed(reference, reference.size()))});
    for (const Term& term : score.terms()) section.blocks.emplace_back(factor_table(findings, term));

    if (!findings.is_settled()) {
        section.blocks.emplace_back(
            Paragraph{"Absolute risks follow once the score has been validated.", Tone::muted});
    } else if (model.card().gives_risk) {
        section.blocks.emplace_back(risk_table(findings, model));
    } else {
        section.blocks.emplace_back(
            Paragraph{"Give a horizon to turn scores into absolute risks.", Tone::muted});
    }
    report.sections.push_back(std::move(section));
}

void report_groups(Report& report, const Findings& findings, const Groups& groups) {
    Section section{"groups", "Risk groups", group_blocks(findings.cohort(), groups)};
    const Index count = std::ssize(groups.names);
    for (Index cut = 0; cut + 1 < count; ++cut)
        report.estimates.emplace_back(text("cut{}", cut + 1), Estimate{findings.score.cuts[cut]});
    if (findings.resamples > 0) {
        ReportTable table{
            .id = "left-out",
            .title = text("Risk{} in patients whom the score had not seen", findings.cohort().within()),
            .caption =
                "Each resample built its own score and groups, and applied them to the patients that it left "
                "out. "
                "This is the mean of their risks, with the range that holds 95% of resamples.",
            .columns = {"Group", "Apparent", "In patients left out"}};
        const auto apparent = findings.cohort().outcome.observe(
            count, [&](Index row) { return static_cast<Index>(groups.group[row]); });
        const std::vector<Estimate> risks = findings.left_out_risks();
        for (Index group = 0; group < count; ++group) {
            table.rows.push_back({groups.names[group], number_cell(apparent[group].risk(), fine_percent),
                                  estimate_cell(risks[group], fine_percent)});
            report.estimates.emplace_back(text("left_out_risk.{}", group + 1), risks[group]);
        }
        section.blocks.emplace_back(table, section.blocks.back().screen_only);
    }
    report.sections.push_back(std::move(section));

    report.warnings.append_range(group_order_warnings(findings.cohort().outcome, groups));
    for (Index group = 0; group < count; ++group) {
        if (!groups.group.cwiseEqual(static_cast<double>(group)).any())
            report.warnings.push_back({"empty_group", text("Nobody's score is {}, so group {} is empty.",
                                                           groups.details[group], group + 1)});
    }
}

void report_performance(Report& report, const Findings& findings) {
    Section section{"performance", "Will it hold in new patients?"};
    if (findings.is_settled()) section.blocks.emplace_back(corrected_calibration(findings));
    if (findings.resamples > 0) {
        section.blocks.emplace_back(
            Paragraph{text("Everything that was learnt from the data was learnt again in each of {}, and "
                           "tested on the whole cohort. "
                           "What the resamples lost in that test was subtracted from the apparent values.{}",
                           counted(findings.resamples, "resample"),
                           findings.inspections.at("empty").value > 0
                               ? text(" No predictor was kept in {} of them, which count with a C of 0.5.",
                                      whole(findings.inspections.at("empty").value * findings.resamples))
                               : "")});
    }
    if (!findings.request.choices_by_eye.empty()) {
        section.blocks.emplace_back(
            Bullets{"Your own choices, which no resample can repeat. If the outcome guided them, the score "
                    "is somewhat flattered.",
                    findings.request.choices_by_eye});
    }
    if (!section.blocks.empty()) report.sections.push_back(std::move(section));
}

void report_staging(Report& report, const Findings& findings) {
    const Cohort& cohort = findings.cohort();
    const Index first = findings.request.candidate_count();
    ReportTable table{
        .id = "staging",
        .title = "The score against existing stages",
        .caption = text(
            "Each row is for the people who have that stage. The score's values are {}. The IDI is the gain "
            "in "
            "the gap between the mean risks{} of those with and without the event. Ranges are 95% intervals.",
            findings.resamples > 0 ? "corrected for optimism" : "apparent, which flatters it",
            cohort.within()),
        .columns = {"System", "People", "Its C", "The score's C", "Gain in C", "Its R²", "The score's R²",
                    "IDI"}};
    std::vector<Block> curves;
    for (Index system = 0; first + system < cohort.predictors.values->cols(); ++system) {
        const Variable& variable = findings.request.variable(first + system);
        const auto stages = cohort.predictors.values->col(first + system);
        const auto estimate = [&](std::string_view name) {
            Estimate found = findings.estimates.at(text("{}.{}", name, system));
            // The stages were not derived here, so they need no correction.
            if (name.ends_with("staging") && findings.resamples > 0) found = uncorrected(found);
            report.estimates.emplace_back(text("{}.{}", name, variable.name), found);
            return found;
        };
        const auto gain_cell = [&](std::string_view name) {
            const Estimate gain = estimate(name);
            Cell cell = estimate_cell(gain, {.decimals = 3, .with_sign = true});
            cell.tone = tone_of_gain(gain);
            return cell;
        };
        table.rows.push_back(
            {variable.name, count_cell(static_cast<double>(stages.cwiseNotEqual(no_stage).count())),
             estimate_cell(estimate("c_staging"), c_style), estimate_cell(estimate("c_score"), c_style),
             gain_cell("c_gain"), estimate_cell(estimate("r2_staging"), {}),
             estimate_cell(estimate("r2_score"), {}), gain_cell("idi")});
        curves.append_range(
            group_blocks(cohort, {text("stages-{}", system + 1), variable.name, variable.levels,
                                  stages.cwiseEqual(no_stage).select(missing, stages)}));
    }
    if (table.rows.empty()) return;
    curves.emplace(curves.begin(), table);
    report.sections.push_back({"staging", "Is it better than existing staging?", curves});
}

}  // namespace restrata
