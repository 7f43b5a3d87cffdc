// What a published model is made of, and the inputs that several share.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "models/model_card.hpp"

namespace restrata {

/// One patient's value for each of a card's inputs.
using Values = std::span<const double>;

/// The values as an array, so that each can be bound to a name.
template <size_t count>
std::array<double, count> named(Values values) {
    std::array<double, count> copy;
    std::ranges::copy(values.first(count), copy.begin());
    return copy;
}

/// Σ coefficient × term, for one column of a table that has a row for each term.
template <size_t rows, size_t columns>
double weighted_sum(const std::array<std::array<double, columns>, rows>& table, double column,
                    const std::array<double, rows>& terms) {
    double sum = 0;
    for (size_t row = 0; row < rows; ++row) sum += table[row][static_cast<size_t>(column)] * terms[row];
    return sum;
}

struct Prediction {
    double risk = missing;
    double score = missing;
    double group = missing;
};

struct Equation {
    ModelCard card;
    /// Is given no blanks, except for inputs that may be unknown.
    Prediction (*predict)(Values values) = nullptr;
    /// Only where groups follow from the risk.
    double (*group_of_risk)(Values values, double risk) = nullptr;
};

Equation framingham_1991();
Equation framingham_2008();
Equation score_2003();
Equation score2();
Equation score2_op();
Equation pooled_cohort();
Equation myeloma_iss();
Equation myeloma_r_iss();
Equation myeloma_r2_iss();

/// 0 for no and 1 for yes.
Input yes_no_input(std::string name, std::string label, Texts aliases = {}, std::string help = {});
Input setting_input(std::string name, std::string label, Texts levels, Texts level_labels);
Input region_input(Texts levels, Texts level_labels);
/// 0 for women and 1 for men.
Input sex_input();
/// Ages are completed years, so someone of 69.5 is within "40 to 69".
Input age_input(double youngest, double oldest);
Input smoker_input(std::string help = "Smokes now.");
Input diabetes_input(std::string help = {});
Input treated_input();
Input pressure_input(Range valid = {});

enum class LipidUnit { mg_dl, mmol_l };
Input cholesterol_input(LipidUnit unit, Range valid = {});
Input hdl_input(LipidUnit unit, Range valid = {});

/// The card of a risk of a first cardiovascular event within ten years.
ModelCard ten_year_card(ModelCard card);

}  // namespace restrata
