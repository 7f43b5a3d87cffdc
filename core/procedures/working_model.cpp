#include "procedures/working_model.hpp"

#include <algorithm>

#include "base/refusal.hpp"
#include "estimators/cholesky.hpp"

namespace restrata {
namespace {

/// Far below any difference in log-likelihood that decides a choice.
constexpr double search_tolerance = 1e-7;

std::vector<SharedColumns> all_columns(const SearchSample& sample, const Terms& terms) {
    std::vector<SharedColumns> parts;
    for (const Term& term : terms) parts.push_back(sample.columns(term));
    return parts;
}

}  // namespace

SearchSample::SearchSample(const Outcome& outcome, const Predictors& predictors, Ties ties)
    : outcome_(outcome), values_(predictors.values), set_count_(predictors.set_count()) {
    const double events = outcome.follow_up().people_with(Status::event);
    if (events == 0 || (outcome.kind() == OutcomeKind::yes_no && events == outcome.people()))
        throw Refusal("no_events", "A score needs people with the event and people without it.");

    if (const Indices counted = outcome.counted_rows(); std::ssize(counted) < outcome.size()) {
        outcome_ = outcome.rows(counted).with_counts(outcome.counts()(counted));
        values_ = std::make_shared<Matrix>((*values_)(counted, Eigen::placeholders::all));
    }
    likelihood_ = outcome_.likelihood(ties);

    Index first_cell = 0;
    for (const auto& column : values_->colwise()) {
        const Index gaps = predictors.imputations.empty() ? 0 : column.array().isNaN().count();
        Matrix& imputed = imputed_.emplace_back(gaps, set_count_);
        for (int set = 0; gaps > 0 && set < set_count_; ++set)
            imputed.col(set) = as_vector(predictors.imputations[set]).segment(first_cell, gaps);
        first_cell += gaps;
    }
}

SharedColumns SearchSample::columns(const Term& term) const {
    const auto values = values_->col(term.variable);
    auto part = std::make_shared<TermColumns>(term, term.columns(values));
    if (imputed_[term.variable].size() == 0) return part;
    for (Index row = 0; row < values.size(); ++row) {
        if (is_missing(values[row])) part->gap_rows.push_back(row);
    }
    for (const auto& cells : imputed_[term.variable].colwise()) part->imputed.push_back(term.columns(cells));
    return part;
}

Matrix SearchSample::design(const std::vector<SharedColumns>& parts, int set) const {
    Index width = 0;
    for (const SharedColumns& part : parts) width += part->observed.cols();
    Matrix design(values_->rows(), width);
    Index column = 0;
    for (const SharedColumns& part : parts) {
        for (Index own = 0; own < part->observed.cols(); ++own, ++column) {
            design.col(column) = part->observed.col(own);
            for (Index gap = 0; gap < std::ssize(part->gap_rows); ++gap)
                design(part->gap_rows[gap], column) = part->imputed[set](gap, own);
        }
    }
    return design;
}

WorkingModel::WorkingModel(const SearchSample& sample, std::vector<SharedColumns> parts,
                           std::vector<FitOptions> starts)
    : sample_(&sample), parts_(std::move(parts)) {
    for (int set = 0; set < sample.set_count(); ++set) {
        FitOptions options{.with_covariance = false};
        if (!starts.empty()) {
            options = std::move(starts[set]);
        } else if (set > 0) {
            options = {fits_.front().coefficients, fits_.front().information, false};
        }
        options.tolerance = search_tolerance;
        fits_.push_back(maximise(sample.likelihood(), sample.design(parts_, set), options));
        log_likelihood_ += fits_.back().log_likelihood / sample.set_count();
    }
}

WorkingModel::WorkingModel(const SearchSample& sample, const Terms& terms)
    : WorkingModel(sample, all_columns(sample, terms), {}) {}

Terms WorkingModel::terms() const {
    Terms terms;
    for (const SharedColumns& part : parts_) terms.push_back(part->term);
    std::ranges::sort(terms, {}, &Term::variable);
    return terms;
}

const Term* WorkingModel::term_of(Index variable) const {
    const auto found =
        std::ranges::find(parts_, variable, [](const SharedColumns& part) { return part->term.variable; });
    return found == parts_.end() ? nullptr : &(*found)->term;
}

WorkingModel::Positions WorkingModel::positions(Index variable) const {
    Positions positions;
    Index column = 0;
    for (const SharedColumns& part : parts_) {
        for (Index own = 0; own < part->observed.cols(); ++own)
            (part->term.variable == variable ? positions.own : positions.others).push_back(column++);
    }
    return positions;
}

std::vector<SharedColumns> WorkingModel::parts_without(Index variable) const {
    std::vector<SharedColumns> parts = parts_;
    std::erase_if(parts, [&](const SharedColumns& part) { return part->term.variable == variable; });
    return parts;
}

Index WorkingModel::rank(Index variable) const {
    return std::ranges::count_if(positions(variable).own, [&](Index column) {
        const Identified identified = fits_.front().identified[column];
        return identified == Identified::yes || identified == Identified::infinite;
    });
}

double WorkingModel::aic() const {
    const Index intercepts = sample_->outcome().kind() == OutcomeKind::yes_no ? 1 : 0;
    return 2 * (static_cast<double>(rank() + intercepts) - log_likelihood_);
}

WorkingModel WorkingModel::without(Index variable) const {
    const auto [own, others] = positions(variable);
    std::vector<FitOptions> starts;
    for (const Fit& fit : fits_) {
        // The others take over as much of the variable's part of the linear predictor as they can.
        Matrix information = fit.information(others, others);
        const Vector taken_over =
            OrderedCholesky(information)
                .solve(Matrix(fit.information(others, own)) * Vector(fit.coefficients(own)));
        starts.push_back({fit.coefficients(others) + taken_over, std::move(information), false});
        // A coefficient that ran off is no guide.
        if (!fit.is_sound()) starts.back() = {.with_covariance = false};
    }
    return {*sample_, parts_without(variable), std::move(starts)};
}

WorkingModel WorkingModel::with_covariance() const {
    std::vector<FitOptions> starts;
    starts.reserve(fits_.size());
    for (const Fit& fit : fits_) starts.push_back({fit.coefficients, fit.information});
    return {*sample_, parts_, std::move(starts)};
}

}  // namespace restrata
