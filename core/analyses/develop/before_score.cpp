// The report's parts on candidates, shapes and selection.
#include "analyses/develop/findings.hpp"
#include "analyses/parts/coefficients.hpp"
#include "analyses/parts/model_terms.hpp"
#include "base/ranking.hpp"
#include "estimators/risk_curve.hpp"
#include "measures/explained_variation.hpp"
#include "procedures/shape_curves.hpp"
#include "procedures/shape_search.hpp"

namespace restrata {
namespace {

constexpr Style share_style{.decimals = 0, .as_percent = true};

std::string recorded_summary(const Variable& variable, const Numbers& sorted) {
    const Numbers distinct = distinct_values(sorted);
    if (!variable.is_category() && std::ssize(distinct) >= fewest_values_for_curve) {
        return text("{} ({} to {})", significant(quantile(sorted, 0.5)), significant(quantile(sorted, 0.25)),
                    significant(quantile(sorted, 0.75)));
    }
    Texts shares;
    for (const double value : distinct) {
        shares.push_back(
            text("{}: {}",
                 variable.is_category() ? variable.levels[static_cast<size_t>(value)] : significant(value),
                 share_style(static_cast<double>(std::ranges::count(sorted, value)) /
                             static_cast<double>(sorted.size()))));
    }
    return joined(shares, "; ");
}

ReportTable baseline_table(const ScoreRequest& request) {
    ReportTable table{.id = "baseline",
                      .title = "The candidates at baseline",
                      .caption = "Median and quartiles, or each value's share, among those who have a value.",
                      .columns = {"Predictor", "Values", "Missing"}};
    const double people = request.cohort.outcome.people();
    for (Index position = 0; position < request.candidate_count(); ++position) {
        const Numbers sorted = request.recorded(position);
        const double gaps = people - static_cast<double>(sorted.size());
        table.rows.push_back({Cell(request.variable(position).name, missing,
                                   request.recipe.candidates[position].forced ? "always kept" : ""),
                              recorded_summary(request.variable(position), sorted),
                              Cell(share_style(gaps / people), gaps / people,
                                   gaps > 0 ? counted(gaps, "person", "people") : "")});
    }
    return table;
}

Cell needed_cell(double needed, double people) {
    if (std::isinf(needed)) return {"no size would do", missing, "", Tone::bad};
    return {whole(needed), needed, "", needed <= people ? Tone::good : Tone::bad};
}

void report_sample_size(Report& report, Section& section, const Findings& findings) {
    const Outcome& outcome = findings.cohort().outcome;
    const double people = outcome.people();
    double parameters = 0;
    for (const Candidate& candidate : findings.request.recipe.candidates)
        parameters +=
            static_cast<double>(candidate.term.width()) + (candidate.search == ShapeSearch::none ? 0 : 1);
    const double events = outcome.follow_up().people_with(Status::event);
    const double highest = highest_cox_snell(outcome.kind(), events / people);
    // Van Houwelingen's shrinkage takes the full model's R² down to what new patients would show.
    const ScoreHistory& history = findings.score.history;
    const double ratio = history.shaped_likelihood_ratio;
    const double adjusted =
        -std::expm1(-ratio / people) * (1 - static_cast<double>(history.shaped_rank) / ratio);
    const NeededPeople here = needed_people(parameters, adjusted, highest);
    const NeededPeople cautious = needed_people(parameters, 0.15 * highest, highest);
    const double for_risk = std::ceil(
        people * square(z_95 * RiskCurve(outcome.follow_up()).risk_at(outcome.horizon()).se / 0.05));

    const double needed = std::max({here.for_shrinkage, here.for_optimism, for_risk});
    const std::string size = text("{} ({} events for each)", counted(parameters, "parameter"),
                                  significant(events / parameters, 2));
    const std::string verdict =
        needed <= people     ? text("The cohort is large enough for {}, by Riley's criteria.", size)
        : std::isinf(needed) ? text("With {}, the candidates explain no more than chance would.", size)
                             : text(
                                   "The cohort is small for {}: Riley's criteria ask for {}. Fewer "
                                   "candidates would give a steadier score.",
                                   size, counted(needed, "person", "people"));
    if (needed > people) report.warnings.push_back({"small_cohort", verdict});
    report.estimates.emplace_back("people_needed", Estimate{needed});
    section.blocks.emplace_back(Paragraph{verdict});
    section.blocks.emplace_back(ReportTable{
        .id = "sample-size",
        .title = "People needed, by Riley's criteria",
        .caption = text("The cohort has {}. A shape that is searched for counts as two parameters. The last "
                        "column is the "
                        "usual cautious guess, made before seeing the data.",
                        counted(people, "person", "people")),
        .columns = {"So that", "For a model as strong as this", "If Nagelkerke's R² were 0.15"},
        .rows = {{"Effects are overstated by at most 10%", needed_cell(here.for_shrinkage, people),
                  needed_cell(cautious.for_shrinkage, people)},
                 {"R² is overstated by at most 0.05", needed_cell(here.for_optimism, people),
                  needed_cell(cautious.for_optimism, people)},
                 {"The overall risk is known within 5 points", needed_cell(for_risk, people),
                  needed_cell(for_risk, people)}}});
}

Numbers ratios_of(const Vector& log_ratios) { return as_numbers(log_ratios.array().exp().matrix()); }

Plot shape_plot(const Findings& findings, Index variable, const ShapeCurves& curves) {
    const Variable& predictor = findings.request.variable(variable);
    const Term* term = findings.score.term_of(variable);
    const Numbers grid = as_numbers(curves.grid);
    Plot plot{.id = text("shape-{}", variable + 1),
              .title = predictor.name,
              .caption = term != nullptr ? text("In the score: {}.", term->description(predictor))
                                         : "Not in the score.",
              .x = {predictor.name},
              .y = {findings.kind() == OutcomeKind::yes_no ? "Odds ratio" : "Hazard ratio", Scale::log},
              .series = {{.mark = Mark::reference, .y = {1}}},
              .compact = true};
    Series spline{.name = "Spline", .x = grid};
    for (const Estimate& estimate : curves.spline) {
        spline.y.push_back(std::exp(estimate.value));
        spline.lower.push_back(std::exp(estimate.lower));
        spline.upper.push_back(std::exp(estimate.upper));
    }
    if (!spline.y.empty()) plot.series.push_back(spline);
    plot.series.push_back({.name = "Smoothed residuals",
                           .colour = Colour::old_model,
                           .x = grid,
                           .y = ratios_of(curves.residuals)});
    if (curves.polynomial.size() > 0)
        plot.series.push_back({.name = "Best polynomial",
                               .colour = Colour::group_5,
                               .x = grid,
                               .y = ratios_of(curves.polynomial)});
    if (term != nullptr) {
        const double centre = findings.score.part(variable, Vector::Constant(1, curves.median))[0];
        plot.series.push_back({.name = "In the score",
                               .colour = Colour::new_model,
                               .x = grid,
                               .y = ratios_of(findings.score.part(variable, curves.grid).array() - centre)});
    }

    const Terms& shaped = findings.score.history.shaped_terms;
    if (const auto form = std::ranges::find(shaped, variable, &Term::variable); form != shaped.end()) {
        if (form->shape == Shape::split || form->shape == Shape::flat_above ||
            form->shape == Shape::flat_below)
            plot.series.push_back({.mark = Mark::reference, .x = form->parameters});
    }

    // At least a halving and a doubling, so that noise looks small; and no band sets the scale alone.
    plot.y.minimum = 0.5;
    plot.y.maximum = 2;
    for (const Series& series : plot.series) {
        for (const double ratio : series.y) {
            plot.y.minimum = std::fmax(std::fmin(plot.y.minimum, ratio / 1.25), 0.01);
            plot.y.maximum = std::fmin(std::fmax(plot.y.maximum, ratio * 1.25), 100);
        }
    }
    return plot;
}

ReportTable correlation_table(const Findings& findings) {
    ReportTable table{.id = "correlated",
                      .title = "Dropped for correlation",
                      .caption = "Each χ² is that of the predictor on its own.",
                      .columns = {"Dropped", "In favour of", "Correlation"}};
    for (const CorrelatedPair& pair : findings.score.history.correlated) {
        table.rows.push_back({Cell(findings.request.variable(pair.dropped).name, missing,
                                   "χ² " + decimal(pair.dropped_chi_squared, 1)),
                              Cell(findings.request.variable(pair.kept).name, missing,
                                   "χ² " + decimal(pair.kept_chi_squared, 1)),
                              number_cell(pair.correlation, {})});
    }
    return table;
}

ReportTable path_table(const Findings& findings) {
    const ScoreHistory& history = findings.score.history;
    ReportTable table{.id = "path",
                      .title = "The path of backward selection",
                      .caption = "A lower AIC is better. Selection stops when no drop lowers it.",
                      .columns = {"Step", "AIC", "Change"},
                      .rows = {{"All predictors", number_cell(history.shaped_aic, {1}), ""}},
                      .compact = true};
    double before = history.shaped_aic;
    for (const auto& [variable, aic] : history.path) {
        table.rows.push_back(
            {"Without " + findings.request.variable(variable).name, number_cell(aic, {1}),
             number_cell(aic - std::exchange(before, aic), {.decimals = 2, .with_sign = true})});
    }
    return table;
}

Plot survival_plot(const Findings& findings) {
    const auto share = [&](Index variable) {
        return findings.inspections.at(text("kept.{}", variable)).value;
    };
    std::multimap<double, Index, std::greater<>> ranked;
    for (Index variable = 0; variable < findings.request.candidate_count(); ++variable)
        ranked.emplace(share(variable), variable);
    Plot plot{
        .id = "kept",
        .title = "How often each predictor is kept",
        .caption =
            "A predictor that is kept in only about half the resamples could as easily have been left out.",
        .x = {"Share of resamples", Scale::percent, 0, 1},
        .series = {{.mark = Mark::bars, .name = "In the score", .colour = Colour::new_model},
                   {.mark = Mark::bars, .name = "Dropped"}}};
    for (const auto& [kept, variable] : ranked) {
        Series& series = plot.series[findings.score.term_of(variable) != nullptr ? 0 : 1];
        series.x.push_back(kept);
        series.y.push_back(static_cast<double>(plot.y.categories.size()));
        plot.y.categories.push_back(findings.request.variable(variable).name);
    }
    std::erase_if(plot.series, [](const Series& series) { return series.x.empty(); });
    return plot;
}

/// Of the first model, which names what was left out, and of the last; each kind of fault once.
void warn_of_fits(Report& report, const Findings& findings) {
    const Variables& variables = findings.cohort().predictors.variables;
    const RiskScore& score = findings.score;
    Warnings warnings = fit_warnings(score.history.first_fit, score.history.first_terms, variables);
    for (const Warning& warning : fit_warnings(score.regression.fit, score.terms(), variables)) {
        if (!std::ranges::contains(warnings, warning.code, &Warning::code)) warnings.push_back(warning);
    }
    report.warnings.append_range(warnings);

    std::map<std::string, double> shares;
    for (const auto& [name, share] : findings.inspections) {
        if (name.starts_with("unsound.") && share.value < 1)
            shares[name.substr(name.find('.') + 1)] = share.value;
    }
    report.warnings.append_range(sparse_term_warnings(shares, findings.resamples));
}

}  // namespace

void report_candidates(Report& report, const Findings& findings) {
    Section section{.id = "candidates", .title = "Candidates and sample size", .folded = true};
    report_sample_size(report, section, findings);
    section.blocks.emplace_back(baseline_table(findings.request));
    report.sections.push_back(std::move(section));
}

ShapePlots shape_plots(const Findings& findings) {
    const Cohort& cohort = findings.cohort();
    ShapePlots plots{
        {"shapes",
         "Shapes",
         {Paragraph{
             "Each plot shows how risk changes with one predictor, against its median and allowing for "
             "the score's other predictors. Where the spline (with its 95% band), the smoothed "
             "martingale residuals and the best fractional polynomial agree, trust the shape."}},
         true},
        Json::object()};
    const SharedMatrix completed = cohort.predictors.set(0);
    for (Index variable = 0; variable < findings.request.candidate_count(); ++variable) {
        const Numbers sorted = findings.request.recorded(variable);
        if (findings.request.variable(variable).is_category() ||
            std::ssize(distinct_values(sorted)) < fewest_values_for_curve)
            continue;
        const auto curves = shape_curves(findings.score, cohort.predictors, completed, cohort.outcome,
                                         findings.request.recipe.ties, variable);
        if (!curves) continue;
        const Plot plot = shape_plot(findings, variable, *curves);
        plots.details[plot.id] = {
            {"candidate", variable},
            {"powers", curves->powers},
            {"quartiles",
             {round_quantile(sorted, 0.25), round_quantile(sorted, 0.5), round_quantile(sorted, 0.75)}}};
        plots.section.blocks.emplace_back(plot, sorted.size() < 40);
    }
    return plots;
}

void report_selection(Report& report, const Findings& findings) {
    const RiskScore& score = findings.score;
    const ScoreRecipe& recipe = findings.request.recipe;
    Texts dropped;
    for (Index variable = 0; variable < findings.request.candidate_count(); ++variable) {
        if (score.term_of(variable) == nullptr) dropped.push_back(findings.request.variable(variable).name);
    }
    Section section{"selection",
                    "Selection",
                    {Paragraph{dropped.empty() ? "Every candidate was kept."
                                               : text("Dropped: {}.", listed(dropped, 40))}},
                    true};
    if (!score.history.correlated.empty()) section.blocks.emplace_back(correlation_table(findings));
    if (recipe.selection == Selection::aic) section.blocks.emplace_back(path_table(findings));
    if (findings.resamples > 0 && (recipe.selection != Selection::none || recipe.max_correlation < 1)) {
        section.blocks.emplace_back(survival_plot(findings));
        for (Index variable = 0; variable < findings.request.candidate_count(); ++variable) {
            report.estimates.emplace_back("kept." + findings.request.variable(variable).name,
                                          Estimate{findings.inspections.at(text("kept.{}", variable)).value});
        }
    }
    report.sections.push_back(std::move(section));
    warn_of_fits(report, findings);
}

}  // namespace restrata
