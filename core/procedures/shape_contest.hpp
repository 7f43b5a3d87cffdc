#pragma once

#include <optional>

#include "procedures/working_model.hpp"

namespace restrata {

/// One way for a variable to enter, whose columns are these of a contest's basis.
struct Contender {
    Term term;
    Indices columns;
};

/// Finds the best of many shapes for one variable without fitting them all. One information matrix, of the
/// model and a basis that holds every contender's columns, forecasts each one's log-likelihood to second
/// order. Those that could win even if the forecast were far too low are fitted exactly.
class ShapeContest {
public:
    ShapeContest(WorkingModel model, const Terms& basis);

    WorkingModel fit(const Contender& contender) const;

    /// The model with the best contender, if that one's log-likelihood is above `floor`.
    std::optional<WorkingModel> best(std::vector<Contender> contenders, double floor);

private:
    /// One set's log-likelihood to second order, in the variable's present columns and then the basis.
    struct Expansion {
        Matrix whole;        ///< The information, with the other terms' columns first.
        Matrix overlap;      ///< The other terms' coefficients for each column.
        Matrix information;  ///< What is left of it beyond the other terms.
        Vector score;
        Vector present;    ///< The coefficients now.
        Vector dominance;  ///< One over the number of rows that, in effect, carry each column.
    };
    struct Forecast {
        double expected = 0;
        double at_most = 0;
    };

    void expand();
    Indices own_columns(const Contender& contender) const;
    Forecast forecast(const Contender& contender) const;

    WorkingModel model_;
    Index variable_;
    std::vector<SharedColumns> basis_;
    WorkingModel::Positions positions_;
    std::vector<Expansion> expansions_;
};

}  // namespace restrata
