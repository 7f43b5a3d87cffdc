#include "estimators/newton.hpp"

#include <algorithm>
#include <ranges>

#include "estimators/cholesky.hpp"

namespace restrata {
namespace {

/// Over a step that moves no row's linear predictor further than this, the likelihood is near enough
/// quadratic for the gain to be trusted.
constexpr double short_reach = 0.3;
/// A step that gains less log-likelihood than this, and yet reaches far, may be one of many without end.
constexpr double negligible_gain = 1e-7;
constexpr int most_iterations = 200;

/// Newton's method, made cheap: forming the information costs as much as several passes for the score,
/// so while progress is quick it is only updated from the change in the score (BFGS).
class Ascent {
public:
    Ascent(Likelihood& likelihood, const Design& design)
        : likelihood_(likelihood), design_(design), spans_(design.spans()) {}

    Fit run(const FitOptions& options) {
        if (options.start.size() > 0 && start_from(options)) climb(options.tolerance);
        // Near separation, a neighbour's solution can be a start from which the fit stops short.
        if (!fit_.converged || !is_separated_as_before(options)) {
            start_afresh();
            climb(options.tolerance);
        }
        return finish(options.with_covariance);
    }

private:
    void climb(double tolerance) {
        fit_.converged = false;
        double last_gain = infinity;
        for (int iteration = 0; iteration < most_iterations && !fit_.converged; ++iteration) {
            const OrderedCholesky factor = damped_factor();
            const Vector step = factor.solve(score_);
            const double gain = score_.dot(step) / 2;
            const bool is_singular = factor.rank() < std::ranges::count(usable_, true);
            const bool is_slow = gain > 0.03 * last_gain && 6 * updates_ > design_.cols();
            if (updates_ > 0 && (is_singular || is_slow)) {
                form_information();
                continue;
            }
            for (Index j = 0; j < step.size(); ++j) {
                if (usable_[j] && !factor.is_kept(j)) set_aside(j, Identified::infinite);
            }

            fit_.shortfall = gain;
            fit_.converged = gain < tolerance && step.cwiseAbs().dot(spans_) <= short_reach;
            if (fit_.converged) return;

            const Vector move = design_.times(step);
            const double reach = move.cwiseAbs().maxCoeff();
            if (gain < negligible_gain && reach > short_reach) {
                if (updates_ == 0 && rises_for_ever(step, move, reach)) set_aside_diverging(step);
                form_information();
            } else if (gain < tolerance && reach <= short_reach) {
                fit_.converged = true;
            } else if (!advance(step, move, reach)) {
                if (updates_ == 0) break;
                form_information();
            }
            last_gain = gain;
        }
    }

    /// False if the start is of no use, or if columns are collinear, for then some coefficients must be zero.
    bool start_from(const FitOptions& options) {
        move_to(options.start.cwiseProduct(spans_.cwiseSign()));
        if (!std::isfinite(fit_.log_likelihood)) return false;
        fit_.identified.assign(design_.cols(), Identified::yes);
        usable_.assign(design_.cols(), true);
        damped_ = options.infinite;
        for (const Index j : damped_) fit_.identified[j] = Identified::infinite;
        for (Index j = 0; j < design_.cols(); ++j) {
            if (spans_[j] == 0) set_aside(j, Identified::constant);
        }
        fit_.information = options.information;
        updates_ = 1;
        if (fit_.information.size() == 0) form_information();
        return damped_factor().rank() == std::ranges::count(usable_, true);
    }

    /// A little more curvature keeps a coefficient that has run off from running further.
    OrderedCholesky damped_factor() const {
        Matrix information = fit_.information;
        for (const Index j : damped_) information(j, j) += 1e-4 * square(spans_[j]);
        return OrderedCholesky(std::move(information), usable_);
    }

    bool is_separated_as_before(const FitOptions& options) const {
        return std::ranges::all_of(fit_.infinite(), [&](Index j) {
            return std::ranges::contains(damped_, j) &&
                   std::abs(fit_.coefficients[j] - options.start[j]) * spans_[j] < 1;
        });
    }

    void start_afresh() {
        damped_.clear();
        move_to(Vector::Zero(design_.cols()));
        form_information();
        fit_.identified.assign(design_.cols(), Identified::yes);
        usable_.assign(design_.cols(), true);
        for (Index j = 0; j < design_.cols(); ++j) {
            if (!(fit_.information(j, j) > 1e-11 * square(spans_[j]))) set_aside(j, Identified::constant);
        }
        const OrderedCholesky factor(fit_.information, usable_);
        for (Index j = 0; j < design_.cols(); ++j) {
            if (usable_[j] && !factor.is_kept(j)) set_aside(j, Identified::collinear);
        }
    }

    void move_to(const Vector& coefficients) {
        fit_.coefficients = coefficients;
        predictor_ = design_.times(coefficients);
        fit_.log_likelihood = likelihood_.evaluate(predictor_);
        if (std::isfinite(fit_.log_likelihood)) score_ = design_.transposed_times(likelihood_.residuals());
    }

    void form_information() {
        fit_.information = likelihood_.information(design_);
        updates_ = 0;
    }

    /// The coefficient stays where it is.
    void set_aside(Index column, Identified reason) {
        usable_[column] = false;
        fit_.identified[column] = reason;
    }

    /// For a step that moves some predictor far but gains next to nothing, and takes it. At a maximum, beside
    /// an outlier whose fate is already certain, it leaves no slope. Under separation it leaves a third.
    bool rises_for_ever(const Vector& step, const Vector& move, double reach) {
        const double slope = score_.dot(step);
        return !advance(step, move, reach) || score_.dot(step) >= 0.1 * slope;
    }

    /// Of the coefficients that run off together, holding one is enough for the rest to settle.
    void set_aside_diverging(const Vector& step) {
        const Vector reaches = step.cwiseProduct(spans_).cwiseAbs();
        Index fastest = 0;
        const double longest = reaches.maxCoeff(&fastest);
        for (Index j = 0; j < step.size(); ++j) {
            if (reaches[j] > 0.01 * longest) fit_.identified[j] = Identified::infinite;
        }
        usable_[fastest] = false;
    }

    /// Takes the step, halved until the likelihood does not fall.
    bool advance(const Vector& step, const Vector& move, double reach) {
        const double noise = 1e-12 * (1 + std::abs(fit_.log_likelihood));
        double share = std::min(1.0, std::max(10.0, predictor_.cwiseAbs().maxCoeff()) / reach);
        for (int halving = 0; halving < 30; ++halving, share /= 2) {
            Vector trial = predictor_ + share * move;
            const double reached = likelihood_.evaluate(trial);
            if (!(reached >= fit_.log_likelihood - noise)) continue;
            predictor_ = std::move(trial);
            fit_.log_likelihood = reached;
            fit_.coefficients += share * step;
            update_information(share * step);
            return true;
        }
        likelihood_.evaluate(predictor_);
        return false;
    }

    void update_information(const Vector& step) {
        const Vector score = design_.transposed_times(likelihood_.residuals());
        const Vector found = score_ - score;
        const Vector expected = fit_.information * step;
        if (found.dot(step) > 0 && expected.dot(step) > 0) {
            fit_.information.noalias() += (found / found.dot(step)) * found.transpose();
            fit_.information.noalias() -= (expected / expected.dot(step)) * expected.transpose();
        }
        score_ = score;
        ++updates_;
    }

    /// Near-collinear columns, such as those of a spline with close knots, are first made orthogonal.
    Matrix covariance() const {
        const OrderedCholesky factor(fit_.information, usable_);
        if (!factor.is_ill_conditioned()) return factor.inverse();
        Matrix whitener = Matrix::Identity(design_.cols(), design_.cols());
        Matrix orthogonal(design_.rows(), design_.cols());
        for (Index j = 0; j < design_.cols(); ++j) {
            whitener.col(j) = factor.solve_transposed(whitener.col(j));
            orthogonal.col(j) = design_.times(whitener.col(j));
        }
        const Matrix inverse =
            OrderedCholesky(likelihood_.information({orthogonal, likelihood_.counts()}), usable_).inverse();
        return whitener.lazyProduct(inverse).eval().lazyProduct(whitener.transpose());
    }

    Fit finish(bool with_covariance) {
        if (with_covariance) {
            if (updates_ > 0) form_information();
            fit_.covariance = covariance();
        }
        fit_.intercept = likelihood_.intercept() - design_.centres().dot(fit_.coefficients);
        return std::move(fit_);
    }

    Likelihood& likelihood_;
    const Design& design_;
    Vector spans_;
    std::vector<bool> usable_;
    Indices damped_;
    Vector predictor_;
    Vector score_;
    int updates_ = 0;  ///< Since the information was last formed.
    Fit fit_;
};

}  // namespace

FitOptions FitOptions::starting_from(const Fit& neighbour) const {
    if (!neighbour.converged || (tolerance < negligible_gain && !neighbour.infinite().empty())) return *this;
    return {neighbour.coefficients, neighbour.information, with_covariance, tolerance, neighbour.infinite()};
}

Index Fit::rank() const {
    return std::ranges::count(identified, Identified::yes) +
           std::ranges::count(identified, Identified::infinite);
}

double Fit::standard_error(Index column) const {
    return identified[column] == Identified::yes && converged ? std::sqrt(covariance(column, column))
                                                              : missing;
}

bool Fit::is_sound() const {
    return converged && std::ranges::count(identified, Identified::yes) == identified.size();
}

Indices Fit::infinite() const {
    return infinite_among(std::views::iota(Index{0}, std::ssize(identified)) | std::ranges::to<Indices>());
}

Indices Fit::infinite_among(const Indices& columns) const {
    Indices positions;
    for (Index position = 0; position < std::ssize(columns); ++position) {
        if (identified[columns[position]] == Identified::infinite) positions.push_back(position);
    }
    return positions;
}

Fit maximise(Likelihood& likelihood, const Design& design, const FitOptions& options) {
    return Ascent(likelihood, design).run(options);
}

Fit maximise(Likelihood& likelihood, const MatrixView& columns, const FitOptions& options) {
    return maximise(likelihood, Design(columns, likelihood.counts()), options);
}

double null_log_likelihood(Likelihood& likelihood) {
    return likelihood.evaluate(Vector::Zero(likelihood.counts().size()));
}

}  // namespace restrata
