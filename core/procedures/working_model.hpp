// The model that a search for shapes and terms moves through, fitted to every imputed set at once.
#pragma once

#include "models/regression.hpp"
#include "procedures/predictors.hpp"

namespace restrata {

/// A term's columns, computed once. Of each imputed set, only the rows with gaps are kept.
struct TermColumns {
    Term term;
    Matrix observed;
    Indices gap_rows;
    std::vector<Matrix> imputed;
};

using SharedColumns = std::shared_ptr<const TermColumns>;

/// The rows that count, with their likelihood. If there are imputations, every row must count.
class SearchSample {
public:
    /// Refuses rows without events, or with nothing else.
    SearchSample(const Outcome& outcome, const Predictors& predictors, Ties ties);

    const Outcome& outcome() const { return outcome_; }
    int set_count() const { return set_count_; }
    Likelihood& likelihood() const { return *likelihood_; }

    SharedColumns columns(const Term& term) const;
    Matrix design(const std::vector<SharedColumns>& parts, int set) const;

private:
    Outcome outcome_;
    SharedMatrix values_;
    int set_count_;
    std::vector<Matrix> imputed_;  ///< For each variable, a row for each gap and a column for each set.
    std::unique_ptr<Likelihood> likelihood_;
};

/// Each change gives a new model, fitted from this one's solution. The sample must outlive it.
class WorkingModel {
public:
    /// At most one term for each variable. `starts` has one entry for each set, or none.
    WorkingModel(const SearchSample& sample, std::vector<SharedColumns> parts,
                 std::vector<FitOptions> starts);
    WorkingModel(const SearchSample& sample, const Terms& terms);

    const SearchSample& sample() const { return *sample_; }
    const std::vector<SharedColumns>& parts() const { return parts_; }
    const std::vector<Fit>& fits() const { return fits_; }
    Terms terms() const;
    /// Null if the variable is not in the model.
    const Term* term_of(Index variable) const;

    /// The positions in the design of the variable's columns, and of all others.
    struct Positions {
        Indices own;
        Indices others;
    };
    Positions positions(Index variable) const;
    std::vector<SharedColumns> parts_without(Index variable) const;

    /// The mean over sets.
    double log_likelihood() const { return log_likelihood_; }
    /// How many coefficients are estimated, in all or for one variable.
    Index rank() const { return fits_.front().rank(); }
    Index rank(Index variable) const;
    /// A logistic model's intercept counts.
    double aic() const;

    WorkingModel without(Index variable) const;
    /// The same model with its exact information and covariance.
    WorkingModel with_covariance() const;

private:
    const SearchSample* sample_;
    std::vector<SharedColumns> parts_;
    std::vector<Fit> fits_;
    double log_likelihood_ = 0;
};

}  // namespace restrata
