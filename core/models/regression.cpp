#include "models/regression.hpp"

#include <algorithm>

#include "base/refusal.hpp"
#include "estimators/separation.hpp"
#include "measures/calibration.hpp"

namespace restrata {
namespace {

Vector combine_terms(const Terms& terms, const Vector& coefficients, const MatrixView& values) {
    Vector predictor = Vector::Zero(values.rows());
    Index position = 0;
    for (const Term& term : terms) {
        predictor += term.effect(values.col(term.variable), coefficients.segment(position, term.width()));
        position += term.width();
    }
    return predictor;
}

/// A Cox model's cumulative hazard at the events' median linear predictor, where no outlier makes it
/// overflow.
struct CentredHazard {
    double centre = 0;
    CumulativeHazard hazard;
};

CentredHazard centred_hazard(const FollowUp& follow_up, const Vector& predictor, Ties ties) {
    Numbers of_events;
    for (Index row = 0; row < follow_up.size(); ++row) {
        if (follow_up.status[row] == Status::event && follow_up.count[row] > 0)
            of_events.push_back(predictor[row]);
    }
    if (of_events.empty()) return {};
    // Rounded, so that a saved model holds no patient's own value.
    const auto middle = of_events.begin() + std::ssize(of_events) / 2;
    std::ranges::nth_element(of_events, middle);
    const double centre = std::round(4 * *middle) / 4;
    CoxLikelihood likelihood(follow_up, ties);
    likelihood.evaluate(predictor);
    return {centre, likelihood.cumulative_hazard(centre)};
}

FittedRegression fit_all_rows(const Terms& terms, const MatrixView& values, const Outcome& outcome, Ties ties,
                              const FitOptions& options, const FittedRegression& neighbour) {
    if (!outcome.can_be_modelled())
        throw Refusal("no_events", "A model needs people with the event and people without it.");
    FittedRegression fitted{.model = {.kind = outcome.kind(), .terms = terms}};
    const auto fit_cause = [&](Likelihood& likelihood, const Fit& start, Fit& fit) {
        const Design design = design_of(terms, values, likelihood.counts());
        fit = maximise(likelihood, design, options.starting_from(start));
        return finite_coefficients(likelihood, design, fit);
    };
    fitted.model.coefficients = fit_cause(*outcome.likelihood(ties), neighbour.fit, fitted.fit);
    if (outcome.kind() == OutcomeKind::competing) {
        CoxLikelihood competing(outcome.follow_up().with_causes_swapped(), ties);
        fitted.model.competing_coefficients =
            fit_cause(competing, neighbour.competing_fit, fitted.competing_fit);
    }
    if (!is_missing(outcome.horizon()))
        fitted.model.baselines = {fitted.model.estimate_baseline(values, outcome, ties)};
    return fitted;
}

}  // namespace

Vector Regression::linear_predictor(const MatrixView& values) const {
    return combine_terms(terms, coefficients, values);
}

Vector Regression::risk(const MatrixView& values, const Baseline& baseline) const {
    const Vector predictor = shrinkage * linear_predictor(values);
    if (kind == OutcomeKind::competing) {
        return baseline.competing.risk(predictor, combine_terms(terms, competing_coefficients, values));
    }
    return from_link(calibration_link(kind), predictor.array() + baseline.intercept);
}

Baseline Regression::estimate_baseline(const MatrixView& values, const Outcome& outcome, Ties ties) const {
    const Vector predictor = shrinkage * linear_predictor(values);
    if (kind == OutcomeKind::yes_no) {
        const auto likelihood = outcome.likelihood();
        likelihood->evaluate(predictor);
        return {.intercept = likelihood->intercept()};
    }
    const double horizon = outcome.horizon();
    const CentredHazard event = centred_hazard(outcome.follow_up(), predictor, ties);
    if (kind == OutcomeKind::censored) return {horizon, std::log(event.hazard.at(horizon)) - event.centre};

    const CentredHazard other = centred_hazard(outcome.follow_up().with_causes_swapped(),
                                               combine_terms(terms, competing_coefficients, values), ties);
    return {.horizon = horizon,
            .competing = {event.centre, other.centre, merge_hazards(event.hazard, other.hazard, horizon)}};
}

FittedRegression fit_regression(const Terms& terms, const MatrixView& values, const Outcome& outcome,
                                Ties ties, const FitOptions& options, const FittedRegression& neighbour) {
    // A resample leaves out a third of the rows, which then need no work.
    const Indices counted = outcome.counted_rows();
    if (std::ssize(counted) == outcome.size())
        return fit_all_rows(terms, values, outcome, ties, options, neighbour);
    const Matrix counted_values = values(counted, Eigen::placeholders::all);
    return fit_all_rows(terms, counted_values, outcome.rows(counted).with_counts(outcome.counts()(counted)),
                        ties, options, neighbour);
}

}  // namespace restrata
