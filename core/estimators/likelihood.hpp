#pragma once

#include "estimators/design.hpp"

namespace restrata {

/// A log-likelihood as a function of each row's linear predictor. Cox and logistic regression differ
/// only in this, so fitting, selection and shape searches are written once.
class Likelihood {
public:
    virtual ~Likelihood() = default;

    /// Moves to this linear predictor, and returns the log-likelihood there.
    virtual double evaluate(const VectorView& linear_predictor) = 0;

    /// The derivative by each row's linear predictor: its count times its martingale residual, or
    /// times observed minus fitted. The score of a design X is Xᵀ residuals.
    virtual const Vector& residuals() const = 0;

    /// How fast the residuals fall as the linear predictor moves in this direction.
    virtual Vector curvature(const Vector& direction) const = 0;

    /// Minus the second derivatives by the design's coefficients; zero among the first `known`.
    Matrix information(const Design& design, Index known = 0) const {
        return design.sandwich([this](const Vector& column) { return curvature(column); }, known);
    }

    /// The constant that was added to the linear predictor to maximise the likelihood. It is
    /// profiled out, so a design never has a column of ones. For Cox it is 0.
    virtual double intercept() const { return 0; }

    /// How often each row counts.
    virtual const Vector& counts() const = 0;
};

}  // namespace restrata
