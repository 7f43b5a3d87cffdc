#include "estimators/separation.hpp"

#include "estimators/cholesky.hpp"

namespace restrata {

Vector finite_coefficients(Likelihood& likelihood, const Design& design, const Fit& fit) {
    const Indices infinite = fit.infinite();
    Vector coefficients = fit.coefficients;
    if (infinite.empty()) return coefficients;

    coefficients(infinite).setZero();
    const Vector offset = design.times(coefficients);
    const Design own = design.columns(infinite);
    const Vector precisions = (own.spans() / 2.5).cwiseAbs2();
    Vector held = Vector::Zero(own.cols());
    for (int iteration = 0; iteration < 50; ++iteration) {
        if (!std::isfinite(likelihood.evaluate(offset + own.times(held)))) break;
        Matrix information = likelihood.information(own);
        information.diagonal() += precisions;
        const Vector step =
            OrderedCholesky(information)
                .solve(own.transposed_times(likelihood.residuals()) - precisions.cwiseProduct(held));
        // Newton's method, in steps short enough not to overshoot.
        const double reach = step.cwiseProduct(own.spans()).cwiseAbs().maxCoeff();
        held += step / std::max(reach, 1.0);
        if (reach < 1e-4) break;
    }
    coefficients(infinite) = held;
    return coefficients;
}

}  // namespace restrata
