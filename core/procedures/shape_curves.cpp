#include "procedures/shape_curves.hpp"

#include "base/distributions.hpp"
#include "base/ranking.hpp"
#include "estimators/splines.hpp"
#include "procedures/shape_search.hpp"

namespace restrata {
namespace {

/// The term's columns on the grid, less those at the median.
Matrix contrasts(const Term& term, const ShapeCurves& curves) {
    return term.columns(curves.grid).rowwise() - term.columns(Vector::Constant(1, curves.median)).row(0);
}

/// With Gaussian weights over ranks, which suit skewed and tied values alike.
Vector smoothed_residuals(const Outcome& outcome, const Vector& values, const Vector& residuals,
                          const ShapeCurves& curves) {
    constexpr Index bins = 100;
    const Numbers sorted = sorted_values(values);
    const auto rank = [&](double value) {
        const auto [first, end] = std::ranges::equal_range(sorted, value);
        return static_cast<double>((first - sorted.begin()) + (end - sorted.begin())) / 2 /
               static_cast<double>(sorted.size());
    };
    Matrix totals = Matrix::Zero(3, bins);
    for (Index row = 0; row < values.size(); ++row) {
        const double event = outcome.follow_up().status[row] == Status::event ? 1 : 0;
        totals.col(static_cast<Index>(rank(values[row]) * bins)) +=
            Eigen::Vector3d(1, event, event - residuals[row]);
    }
    const double width = std::clamp(0.3 * std::pow(totals.row(1).sum(), -0.2), 0.04, 0.2);
    const auto at = [&](double value) {
        const Vector places = (Vector::LinSpaced(bins, 0.5, bins - 0.5) / bins).array() - rank(value);
        const Vector local = totals * Vector((-(places / width).array().square() / 2).exp());
        const double people = local[0], observed = local[1], expected = local[2];
        const double ratio = outcome.kind() == OutcomeKind::yes_no
                                 ? logit(observed / people) - logit(expected / people)
                                 : std::log(observed / expected);
        return std::abs(ratio) < 5 ? ratio : missing;
    };
    return curves.grid.unaryExpr(at).array() - at(curves.median);
}

}  // namespace

std::optional<ShapeCurves> shape_curves(const RiskScore& score, const Predictors& predictors,
                                        const SharedMatrix& completed, const Outcome& outcome, Ties ties,
                                        Index variable) {
    const auto recorded = predictors.values->col(variable);
    const Numbers sorted = sorted_values(recorded);
    ShapeCurves curves{.grid = Vector::LinSpaced(60, quantile(sorted, 0.025), quantile(sorted, 0.975)),
                       .median = quantile(sorted, 0.5)};
    const Outcome observed = outcome.with_counts(recorded.array().isNaN().select(0, outcome.counts()));
    const double events = observed.follow_up().people_with(Status::event);
    if (curves.grid[0] == curves.grid[1] || events == 0 ||
        (outcome.kind() == OutcomeKind::yes_no && events == observed.people()))
        return std::nullopt;
    const SearchSample sample(observed, {predictors.variables, completed}, ties);

    Terms others = score.terms();
    std::erase_if(others, [&](const Term& term) { return term.variable == variable; });
    const WorkingModel without(sample, others);
    curves.residuals = smoothed_residuals(sample.outcome(), recorded(observed.counted_rows()),
                                          sample.likelihood().residuals(), curves);

    const double shift = positive_shift(sorted);
    const WorkingModel best =
        best_polynomial(without, {variable, Shape::polynomial, {1}, shift, polynomial_scale(sorted, shift)});
    if (const Term* term = best.term_of(variable)) {
        curves.powers = term->parameters;
        curves.polynomial = contrasts(*term, curves) * best.fits().front().coefficients.tail(2);
    }

    const Term spline{variable, Shape::spline, spline_knots(sorted, 3)};
    if (spline.parameters.size() < 3) return curves;
    others.push_back(spline);
    const Fit fit = WorkingModel(sample, others).with_covariance().fits().front();
    const Matrix columns = contrasts(spline, curves);
    for (Index place = 0; place < columns.rows(); ++place) {
        const Vector contrast = columns.row(place);
        const double variance = contrast.dot(fit.covariance.bottomRightCorner(2, 2) * contrast);
        curves.spline.push_back(wald_estimate(contrast.dot(fit.coefficients.tail(2)), std::sqrt(variance)));
    }
    return curves;
}

}  // namespace restrata
