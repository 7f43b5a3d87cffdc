// The lipid model for general cardiovascular disease.
#include "base/distributions.hpp"
#include "models/published/equation.hpp"

namespace restrata {
namespace {

// Women, then men.
constexpr std::array<double, 2> general_survival{0.95012, 0.88936};
constexpr std::array<std::array<double, 2>, 8> general_coefficients{{
    {2.32888, 3.06117},    // ln age
    {1.20904, 1.12370},    // ln TC
    {-0.70833, -0.93263},  // ln HDL
    {2.76157, 1.93303},    // ln SBP, untreated
    {2.82263, 1.99881},    // ln SBP, treated
    {0.52873, 0.65451},    // smoker
    {0.69154, 0.57367},    // diabetes
    {26.1931, 23.9802},    // the mean, which is subtracted
}};

Prediction general_risk(Values values) {
    const auto [male, age, cholesterol, hdl, pressure, treated, smoker, diabetes] = named<8>(values);
    const double log_pressure = std::log(pressure);
    const double sum =
        weighted_sum(general_coefficients, male,
                     {std::log(age), std::log(cholesterol), std::log(hdl), log_pressure * (1 - treated),
                      log_pressure * treated, smoker, diabetes, -1});
    return {.risk = inverse_log_hazard(log_hazard(1 - general_survival[static_cast<size_t>(male)]) + sum)};
}

}  // namespace

Equation framingham_2008() {
    return {
        ten_year_card(
            {.title = "Framingham 2008",
             .inputs = {sex_input(), age_input(30, 74), cholesterol_input(LipidUnit::mg_dl),
                        hdl_input(LipidUnit::mg_dl), pressure_input(), treated_input(), smoker_input(),
                        diabetes_input()},
             .name = "framingham-2008",
             .source =
                 "D'Agostino RB et al. Circulation 2008;117:743–753. doi:10.1161/CIRCULATIONAHA.107.699579",
             .outcome = "cardiovascular disease",
             .population = "Adults aged 30 to 74 without cardiovascular disease (Framingham, USA)",
             .notes = {"The outcome is coronary death, myocardial infarction, coronary insufficiency, "
                       "angina, stroke, TIA, peripheral artery disease or heart failure.",
                       "This is the equation with lipids. The paper's points table and its model with body "
                       "mass index give other numbers."}}),
        general_risk};
}

}  // namespace restrata
