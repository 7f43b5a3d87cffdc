#pragma once

#include "estimators/follow_up.hpp"
#include "estimators/likelihood.hpp"

namespace restrata {

enum class Ties { efron, breslow };

/// A right-continuous step function that starts at zero.
struct CumulativeHazard {
    Numbers time;
    Numbers hazard;

    double at(double when) const;
};

/// The partial likelihood of a Cox model for `Status::event`; competing events count as censored.
/// Someone censored at t is still at risk at t. Ties: Efron (1977) or Breslow (1974).
class CoxLikelihood final : public Likelihood {
public:
    explicit CoxLikelihood(const FollowUp& follow_up, Ties ties = Ties::efron);

    double evaluate(const VectorView& linear_predictor) override;
    const Vector& residuals() const override { return residuals_; }
    Matrix information(const MatrixView& design) const override;
    const Vector& counts() const override { return counts_; }

    /// The cumulative hazard of someone with this linear predictor, on the scale last evaluated.
    /// For a linear predictor of zeros it is the Nelson-Aalen estimate (under Breslow's ties).
    CumulativeHazard cumulative_hazard(double linear_predictor) const;

    /// The score and information with each event time's share multiplied by its weight, for the test
    /// of proportional hazards. There is a weight for each time of `cumulative_hazard`.
    Vector weighted_score(const MatrixView& design, const VectorView& time_weights) const;
    Matrix weighted_information(const MatrixView& design, const VectorView& time_weights) const;

private:
    /// One time with events. The sums run over its d events j = 0 … d − 1, with f = j/d under Efron's
    /// ties and 0 under Breslow's, and R the risk set's total less f times the tied events' total.
    struct EventTime {
        double time;
        Index first_row;  ///< The risk set is this row and all later ones.
        Index first_event;
        Index end_event;
        double events;
        double hazard = 0;        ///< Σ 1/R
        double spared = 0;        ///< Σ f/R
        double square = 0;        ///< Σ 1/R²
        double square_mixed = 0;  ///< Σ f/R²
        double square_tied = 0;   ///< Σ f²/R²
    };

    /// Each row's expected events, with each time's share weighted. Null weights are ones.
    void expect_events(const double* time_weights, Vector& expected) const;
    Matrix information(const MatrixView& design, const double* time_weights, const Vector& expected) const;

    Ties ties_;
    std::vector<EventTime> times_;
    /// For each row, twice the number of event times up to its own, less one if it is an event.
    Indices exposure_;
    Vector counts_;
    Vector events_;  ///< The count where the row is an event, otherwise 0.
    double offset_ = 0;
    Vector risk_;        ///< count × exp(linear predictor − offset)
    Vector later_risk_;  ///< The sum of `risk_` from each row on.
    Vector expected_;
    Vector residuals_;
};

}  // namespace restrata
