#include "procedures/shape_contest.hpp"

#include <algorithm>
#include <numeric>

#include "estimators/cholesky.hpp"

namespace restrata {
namespace {

/// The forecast's allowance for error, as a share of the quadratic term of the move. Where a few patients
/// carry a term, a true gain can approach twice its forecast, and a true loss a fraction of it.
constexpr double allowance = 0.8;
/// Where one patient carries a column, the forecast sees only that patient's gain, and not that of the next
/// most extreme once the first is fitted. This much more is allowed, in proportion to that dominance.
constexpr double dominance_allowance = 6;
/// A gain in log-likelihood after which the forecasts are worth making afresh.
constexpr double far_move = 2;

}  // namespace

ShapeContest::ShapeContest(WorkingModel model, const Terms& basis)
    : model_(std::move(model)), variable_(basis.front().variable) {
    for (const Term& term : basis) basis_.push_back(model_.sample().columns(term));
    expand();
}

void ShapeContest::expand() {
    positions_ = model_.positions(variable_);
    const Index others = std::ssize(positions_.others);
    std::vector<SharedColumns> parts = model_.parts_without(variable_);
    for (const SharedColumns& part : model_.parts()) {
        if (part->term.variable == variable_) parts.push_back(part);
    }
    parts.insert(parts.end(), basis_.begin(), basis_.end());

    Likelihood& likelihood = model_.sample().likelihood();
    const Vector shares = likelihood.counts() / likelihood.counts().sum();
    expansions_.clear();
    for (const Fit& fit : model_.fits()) {
        Matrix design = model_.sample().design(parts, static_cast<int>(expansions_.size()));
        for (auto column : design.colwise()) column.array() -= column.dot(shares);
        const Index own = design.cols() - others;
        Vector coefficients = Vector::Zero(design.cols());
        coefficients.head(others) = fit.coefficients(positions_.others);
        coefficients.segment(others, std::ssize(positions_.own)) = fit.coefficients(positions_.own);
        likelihood.evaluate(design.leftCols(fit.coefficients.size()) *
                            coefficients.head(fit.coefficients.size()));

        Expansion& expansion = expansions_.emplace_back(likelihood.information(design), Matrix(others, own));
        const OrderedCholesky factor(expansion.whole.topLeftCorner(others, others));
        expansion.information = expansion.whole.bottomRightCorner(own, own);
        for (Index column = 0; column < own; ++column) {
            expansion.overlap.col(column) = factor.solve(expansion.whole.col(others + column).head(others));
            expansion.information.col(column).noalias() -=
                expansion.whole.bottomLeftCorner(own, others) * expansion.overlap.col(column);
        }
        expansion.score = design.rightCols(own).transpose() * likelihood.residuals();
        expansion.present = coefficients.tail(own);
        expansion.dominance.resize(own);
        for (Index column = 0; column < own; ++column) {
            const Vector parts = design.col(others + column).cwiseAbs2().cwiseProduct(shares);
            expansion.dominance[column] = parts.sum() > 0 ? parts.squaredNorm() / square(parts.sum()) : 0;
        }
    }
}

Indices ShapeContest::own_columns(const Contender& contender) const {
    Indices columns = contender.columns;
    for (Index& column : columns) column += std::ssize(positions_.own);
    return columns;
}

ShapeContest::Forecast ShapeContest::forecast(const Contender& contender) const {
    const Indices columns = own_columns(contender);
    double gain = 0;
    double margin = 0;
    for (const Expansion& expansion : expansions_) {
        const Vector pull = expansion.score + expansion.information * expansion.present;
        Vector move = -expansion.present;
        move(columns) += OrderedCholesky(expansion.information(columns, columns)).solve(pull(columns));
        const double quadratic = move.dot(expansion.information * move) / 2;
        gain += expansion.score.dot(move) - quadratic;
        margin += allowance * quadratic + dominance_allowance * expansion.dominance(columns).sum();
    }
    const auto sets = static_cast<double>(expansions_.size());
    const double expected = model_.log_likelihood() + gain / sets;
    return {expected, expected + margin / sets};
}

WorkingModel ShapeContest::fit(const Contender& contender) const {
    const Indices columns = own_columns(contender);
    const Index others = std::ssize(positions_.others);
    Indices kept(others);
    std::iota(kept.begin(), kept.end(), 0);
    for (const Index column : columns) kept.push_back(others + column);

    std::vector<FitOptions> starts;
    for (const Expansion& expansion : expansions_) {
        // From the linear predictor nearest the present one.
        const Vector pull = expansion.information * expansion.present;
        const Vector own = OrderedCholesky(expansion.information(columns, columns)).solve(pull(columns));
        Vector given_up = expansion.present;
        given_up(columns) -= own;
        Vector start(kept.size());
        start << model_.fits()[starts.size()].coefficients(positions_.others) + expansion.overlap * given_up,
            own;
        starts.push_back({std::move(start), expansion.whole(kept, kept), false});
    }
    std::vector<SharedColumns> parts = model_.parts_without(variable_);
    parts.push_back(model_.sample().columns(contender.term));
    return {model_.sample(), std::move(parts), std::move(starts)};
}

std::optional<WorkingModel> ShapeContest::best(std::vector<Contender> contenders, double floor) {
    std::optional<WorkingModel> winner;
    std::vector<Forecast> forecasts;
    while (true) {
        while (forecasts.size() < contenders.size())
            forecasts.push_back(forecast(contenders[forecasts.size()]));
        const auto promise = [&](const Forecast& one) {
            return one.at_most > floor ? one.expected : -infinity;
        };
        const auto next = std::ranges::max_element(forecasts, {}, promise);
        if (next == forecasts.end() || promise(*next) == -infinity) return winner;

        const auto contender = contenders.begin() + (next - forecasts.begin());
        WorkingModel fitted = fit(*contender);
        contenders.erase(contender);
        forecasts.erase(next);
        if (fitted.log_likelihood() > model_.log_likelihood() + far_move) {
            model_ = fitted;
            expand();
            forecasts.clear();
        }
        if (fitted.log_likelihood() > floor) {
            floor = fitted.log_likelihood();
            winner = std::move(fitted);
        }
    }
}

}  // namespace restrata
