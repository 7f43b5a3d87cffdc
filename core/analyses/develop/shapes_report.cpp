#include "analyses/develop/findings.hpp"
#include "procedures/shape_curves.hpp"
#include "procedures/shape_search.hpp"

namespace restrata {
namespace {

Numbers ratios_of(const Vector& log_ratios) { return as_numbers(log_ratios.array().exp().matrix()); }

/// Where its plateau starts, or it is split; otherwise missing.
double threshold_of(const Findings& findings, Index variable) {
    const Terms& shaped = findings.score.history.shaped_terms;
    const auto term = std::ranges::find(shaped, variable, &Term::variable);
    if (term == shaped.end()) return missing;
    return term->shape == Shape::split || term->shape == Shape::flat_above || term->shape == Shape::flat_below
               ? term->parameters[0]
               : missing;
}

Plot shape_plot(const Findings& findings, Index variable, const ShapeCurves& curves) {
    const Variable& predictor = findings.request.variable(variable);
    const Term* term = findings.score.term_of(variable);
    const Numbers grid = as_numbers(curves.grid);
    Plot plot{.id = text("shape-{}", variable + 1),
              .title = predictor.title(),
              .caption = term != nullptr ? text("In the score: {}.", term->description(predictor))
                                         : "Not in the score.",
              .x = {predictor.title()},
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

    if (const double threshold = threshold_of(findings, variable); !is_missing(threshold))
        plot.series.push_back({.mark = Mark::reference, .x = {threshold}});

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

}  // namespace

ShapePlots shape_plots(const Findings& findings) {
    const Cohort& cohort = findings.cohort();
    ShapePlots plots{
        {"shapes",
         "Shapes",
         {Paragraph{"Each plot shows how risk changes with one predictor, against its median and allowing "
                    "for the score's other predictors. Where the spline (with its 95% band), the smoothed "
                    "martingale residuals and the best fractional polynomial agree, trust the shape."}},
         true},
        Json::object()};
    const SharedMatrix completed = cohort.predictors.set(0);
    const Outcome drawn = rows_to_draw(cohort.outcome);
    if (const size_t rows = drawn.counted_rows().size(); std::cmp_less(rows, drawn.size())) {
        plots.section.blocks.emplace_back(
            Paragraph{text("These three curves are drawn from an even sample of {}. The score uses everyone.",
                           counted(rows, "person", "people")),
                      Tone::muted});
    }
    for (Index variable = 0; variable < findings.request.candidate_count(); ++variable) {
        const Numbers sorted = findings.request.recorded(variable);
        if (findings.request.variable(variable).is_category() ||
            std::ssize(distinct_values(sorted)) < fewest_values_for_curve)
            continue;
        const auto curves = shape_curves(findings.score, cohort.predictors, completed, drawn,
                                         findings.request.recipe.ties, variable);
        if (!curves) continue;
        const Plot plot = shape_plot(findings, variable, *curves);
        plots.details[plot.id] = {
            {"candidate", variable},
            {"powers", curves->powers},
            {"threshold", threshold_of(findings, variable)},
            {"quartiles",
             {round_quantile(sorted, 0.25), round_quantile(sorted, 0.5), round_quantile(sorted, 0.75)}}};
        plots.section.blocks.emplace_back(plot, sorted.size() < 40);
    }
    return plots;
}

}  // namespace restrata
