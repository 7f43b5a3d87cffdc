#include "estimators/cox.hpp"

#include <algorithm>

#include "estimators/cross_product.hpp"
#include "estimators/elementary.hpp"

namespace restrata {
namespace {

/// Below this, a risk set's total cannot be squared and inverted.
constexpr double smallest_total = 1e-140;

/// Sets `sums[row]` to the sum of `term` from that row on. `sums` has one more place, for zero.
template <class Term>
void sum_from_each_row(Vector& sums, Term term) {
    Index row = sums.size() - 1;
    double sum = sums[row] = 0;
    // Two rows at a time, which halves the chain of additions that each must wait for.
    for (; row >= 2; row -= 2) {
        const double later = term(row - 1);
        sums[row - 1] = sum + later;
        sums[row - 2] = sum += later + term(row - 2);
    }
    if (row == 1) sums[0] = sum + term(0);
}

}  // namespace

double CumulativeHazard::at(double when) const {
    const auto is_reached = [&](double step) { return step <= when || same_time(step, when); };
    const auto steps = std::ranges::partition_point(time, is_reached) - time.begin();
    return steps == 0 ? 0 : hazard[steps - 1];
}

CoxLikelihood::CoxLikelihood(const FollowUp& follow_up, Ties ties)
    : ties_(ties),
      exposure_(follow_up.size()),
      counts_(follow_up.count),
      events_(Vector::Zero(follow_up.size())),
      later_risk_(follow_up.size() + 1),
      expected_(follow_up.size()) {
    for (Index first = 0, end = 0; first < follow_up.size(); first = end) {
        end = follow_up.end_of_tie(first);
        EventTime tie{.time = follow_up.time[first], .first_row = first, .first_event = end, .events = 0};
        for (Index row = first; row < end; ++row) {
            if (follow_up.status[row] != Status::event) continue;
            tie.first_event = std::min(tie.first_event, row);
            tie.end_event = row + 1;
            tie.events += events_[row] = counts_[row];
        }
        if (tie.events > 0) times_.push_back(tie);
        for (Index row = first; row < end; ++row)
            exposure_[row] = 2 * std::ssize(times_) - (events_[row] > 0 ? 1 : 0);
    }
}

double CoxLikelihood::evaluate(const VectorView& linear_predictor) {
    offset_ = (linear_predictor.array() - 1e300 * (1 - counts_.array()).max(0)).maxCoeff();
    risk_ = counts_.cwiseProduct(exponentials(linear_predictor.array() - offset_));
    sum_from_each_row(later_risk_, [&](Index row) { return risk_[row]; });

    // One logarithm of a long product is much cheaper than one for each event.
    double log_likelihood = events_.dot((linear_predictor.array() - offset_).matrix());
    double product = 1;
    for (EventTime& tie : times_) {
        const double tied = later_risk_[tie.first_event] - later_risk_[tie.end_event];
        const double step = ties_ == Ties::efron && tie.events > 1 ? 1 / tie.events : 0;
        EventTime sums{};
        for (int event = 0; event < tie.events; ++event) {
            const double share = event * step;
            const double total = later_risk_[tie.first_row] - share * tied;
            if (!(total > smallest_total)) return -infinity;
            const double inverse = 1 / total;
            sums.hazard += inverse;
            sums.spared += share * inverse;
            sums.square += inverse * inverse;
            sums.square_mixed += share * inverse * inverse;
            sums.square_tied += square(share * inverse);
            product *= total;
            if (product > smallest_total && product < 1 / smallest_total) continue;
            log_likelihood -= std::log(product);
            product = 1;
        }
        tie.hazard = sums.hazard;
        tie.spared = sums.spared;
        tie.square = sums.square;
        tie.square_mixed = sums.square_mixed;
        tie.square_tied = sums.square_tied;
    }
    expect_events(nullptr, expected_);
    residuals_ = events_ - expected_;
    return log_likelihood - std::log(product);
}

void CoxLikelihood::expect_events(const double* time_weights, Vector& expected) const {
    // Under Efron's ties, an event is exposed to only a part of its own time's hazard.
    Vector hazards(2 * times_.size() + 1);
    double hazard = hazards[0] = 0;
    for (size_t t = 0; t < times_.size(); ++t) {
        const double weight = time_weights != nullptr ? time_weights[t] : 1;
        hazards[2 * t + 2] = hazard += weight * times_[t].hazard;
        hazards[2 * t + 1] = hazard - weight * times_[t].spared;
    }
    for (Index row = 0; row < risk_.size(); ++row) expected[row] = risk_[row] * hazards[exposure_[row]];
}

// The information is Xᵀ diag(expected) X less, for each event, the outer product of its risk set's mean.
// The means at one time mix only two vectors, the risk set's and the tied events' weighted sums, so at
// most two rows give all their outer products, and both terms are large matrix products.
Matrix CoxLikelihood::information(const MatrixView& design, const double* time_weights,
                                  const Vector& expected) const {
    struct Mix {
        Index first_row, first_event, end_event;
        double of_risk_set, of_tied;
    };
    std::vector<Mix> mixes;
    mixes.reserve(2 * times_.size());
    for (size_t t = 0; t < times_.size(); ++t) {
        const EventTime& tie = times_[t];
        const double weight = time_weights != nullptr ? time_weights[t] : 1;
        const double ratio = tie.square_mixed / tie.square;
        const double root = std::sqrt(weight * tie.square);
        mixes.push_back({tie.first_row, tie.first_event, tie.end_event, root, -root * ratio});
        if (const double rest = weight * (tie.square_tied - ratio * tie.square_mixed); rest > 0) {
            mixes.push_back({tie.first_row, tie.first_event, tie.end_event, 0, std::sqrt(rest)});
        }
    }

    Matrix means(mixes.size(), design.cols());
    Vector sums(design.rows() + 1);
    for (Index column = 0; column < design.cols(); ++column) {
        const double* x = design.col(column).data();
        sum_from_each_row(sums, [x, risk = risk_.data()](Index row) { return risk[row] * x[row]; });
        double* mean = means.col(column).data();
        for (const Mix& mix : mixes) {
            *mean++ = mix.of_risk_set * sums[mix.first_row] +
                      mix.of_tied * (sums[mix.first_event] - sums[mix.end_event]);
        }
    }
    return cross_product(design, expected) - cross_product(means);
}

Matrix CoxLikelihood::information(const MatrixView& design) const {
    return information(design, nullptr, expected_);
}

Matrix CoxLikelihood::weighted_information(const MatrixView& design, const VectorView& time_weights) const {
    Vector expected(risk_.size());
    expect_events(time_weights.data(), expected);
    return information(design, time_weights.data(), expected);
}

Vector CoxLikelihood::weighted_score(const MatrixView& design, const VectorView& time_weights) const {
    Vector excess(risk_.size());
    expect_events(time_weights.data(), excess);
    for (Index row = 0; row < excess.size(); ++row) {
        if (events_[row] > 0) excess[row] -= events_[row] * time_weights[exposure_[row] / 2];
    }
    return -(design.transpose() * excess);
}

CumulativeHazard CoxLikelihood::cumulative_hazard(double linear_predictor) const {
    const double relative = std::exp(linear_predictor - offset_);
    CumulativeHazard curve;
    double hazard = 0;
    for (const EventTime& tie : times_) {
        curve.time.push_back(tie.time);
        curve.hazard.push_back(hazard += relative * tie.hazard);
    }
    return curve;
}

}  // namespace restrata
