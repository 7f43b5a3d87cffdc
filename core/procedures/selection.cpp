#include "procedures/selection.hpp"

#include <algorithm>
#include <optional>

#include "estimators/cholesky.hpp"
#include "estimators/cross_product.hpp"

namespace restrata {
namespace {

/// Every pair of variables, with the mean correlation over sets of their values as recorded.
std::vector<CorrelatedPair> all_correlations(const SearchSample& sample, const Candidates& candidates) {
    std::vector<SharedColumns> parts;
    Indices firsts{0};
    for (const Candidate& candidate : candidates) {
        const Term& term = candidate.term;
        parts.push_back(sample.columns(term.shape == Shape::factor ? term : Term{term.variable}));
        firsts.push_back(firsts.back() + parts.back()->observed.cols());
    }
    const Vector shares = sample.outcome().counts() / sample.outcome().people();
    Matrix correlations = Matrix::Zero(firsts.back(), firsts.back());
    for (int set = 0; set < sample.set_count(); ++set) {
        Matrix design = sample.design(parts, set);
        for (auto column : design.colwise()) {
            const bool varies = column.minCoeff() < column.maxCoeff();
            column.array() -= column.dot(shares);
            column *= varies ? 1 / std::sqrt(column.cwiseAbs2().dot(shares)) : 0;
        }
        correlations += cross_product(design, shares) / sample.set_count();
    }

    std::vector<CorrelatedPair> pairs;
    for (Index one = 0; one < std::ssize(parts); ++one) {
        for (Index other = one + 1; other < std::ssize(parts); ++other) {
            const Matrix block = correlations.block(firsts[one], firsts[other], firsts[one + 1] - firsts[one],
                                                    firsts[other + 1] - firsts[other]);
            if (block.size() == 0) continue;
            pairs.push_back(
                {one, other, block.maxCoeff() > -block.minCoeff() ? block.maxCoeff() : block.minCoeff()});
        }
    }
    return pairs;
}

/// The least AIC that the model could have without a variable. Wald's statistic forecasts the loss in
/// log-likelihood. Over a move whose linear predictor has the range R, the curvature falls by at most e^−R
/// (Bach 2010), so the loss is at least 2(e^−R + R − 1)/R² of the forecast. R is taken as twice the range
/// of the term's own part, to allow for the other terms' response.
double least_aic_without(const WorkingModel& model, Index variable, const Vector& spans) {
    const Indices own = model.positions(variable).own;
    double loss = 0;
    for (const Fit& fit : model.fits()) {
        const auto is_doubtful = [&](Index column) { return fit.identified[column] != Identified::yes; };
        if (!fit.converged || std::ranges::any_of(own, is_doubtful)) continue;
        const Vector coefficients = fit.coefficients(own);
        const double wald = coefficients.dot(OrderedCholesky(fit.covariance(own, own)).solve(coefficients));
        const double range = 2 * coefficients.cwiseAbs().dot(spans) + 0.1;
        loss += wald * 2 * (std::expm1(-range) + range) / square(range);
    }
    return model.aic() + loss / static_cast<double>(model.fits().size()) -
           2 * static_cast<double>(own.size());
}

}  // namespace

std::vector<CorrelatedPair> filter_correlated(const SearchSample& sample, const Candidates& candidates,
                                              double limit) {
    if (limit >= 1) return {};
    std::vector<CorrelatedPair> pairs = all_correlations(sample, candidates);
    std::erase_if(pairs, [&](const CorrelatedPair& pair) { return std::abs(pair.correlation) <= limit; });
    std::ranges::stable_sort(pairs, {},
                             [](const CorrelatedPair& pair) { return -std::abs(pair.correlation); });

    const double null = null_log_likelihood(sample.likelihood());
    const auto chi_squared = [&](Index variable) {
        return 2 * (WorkingModel(sample, {candidates[variable].term}).log_likelihood() - null);
    };
    const auto claim = [&](Index variable, double strength) {
        return std::tuple(candidates[variable].forced, candidates[variable].preferred, strength);
    };
    std::vector<CorrelatedPair> settled;
    for (CorrelatedPair pair : pairs) {
        const auto is_gone = [&](Index variable) {
            return std::ranges::contains(settled, variable, &CorrelatedPair::dropped);
        };
        if (is_gone(pair.kept) || is_gone(pair.dropped)) continue;
        pair.kept_chi_squared = chi_squared(pair.kept);
        pair.dropped_chi_squared = chi_squared(pair.dropped);
        if (claim(pair.dropped, pair.dropped_chi_squared) > claim(pair.kept, pair.kept_chi_squared + 1e-6)) {
            std::swap(pair.kept, pair.dropped);
            std::swap(pair.kept_chi_squared, pair.dropped_chi_squared);
        }
        if (!candidates[pair.dropped].forced) settled.push_back(pair);
    }
    return settled;
}

WorkingModel eliminate_backward(WorkingModel model, const Candidates& candidates,
                                std::vector<Elimination>& path) {
    std::vector<Vector> spans(candidates.size());
    for (const SharedColumns& part : model.parts()) {
        const Matrix columns = model.sample().design({part}, 0);
        spans[part->term.variable] = columns.colwise().maxCoeff() - columns.colwise().minCoeff();
    }
    while (true) {
        model = model.with_covariance();
        std::vector<std::pair<double, Index>> hopes;
        for (const SharedColumns& part : model.parts()) {
            const Index variable = part->term.variable;
            if (!candidates[variable].forced)
                hopes.emplace_back(least_aic_without(model, variable, spans[variable]), variable);
        }
        std::ranges::sort(hopes);

        std::optional<WorkingModel> best;
        Elimination step{.aic = model.aic()};
        for (const auto& [least_aic, variable] : hopes) {
            if (least_aic >= step.aic) break;
            WorkingModel smaller = model.without(variable);
            if (!(smaller.aic() < step.aic)) continue;
            step = {variable, smaller.aic()};
            best = std::move(smaller);
        }
        if (!best) return model;
        path.push_back(step);
        model = std::move(*best);
    }
}

}  // namespace restrata
