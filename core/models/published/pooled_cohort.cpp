// The ACC/AHA Pooled Cohort Equations of 2013, in both precisions that are in use.
#include "base/distributions.hpp"
#include "models/published/equation.hpp"

namespace restrata {
namespace {

// White women, white men, black women and black men, then black women with the extended constants.
constexpr std::array<std::array<double, 5>, 13> pooled_coefficients{{
    {-29.799, 12.344, 17.114, 2.469, 17.1141},     // ln age
    {4.884, 0, 0, 0, 0},                           // (ln age)²
    {13.540, 11.853, 0.940, 0.302, 0.9396},        // ln TC
    {-3.114, -2.664, 0, 0, 0},                     // ln age × ln TC
    {-13.578, -7.990, -18.920, -0.307, -18.9196},  // ln HDL
    {3.149, 1.769, 4.475, 0, 4.4748},              // ln age × ln HDL
    {2.019, 1.797, 29.291, 1.916, 29.2907},        // ln SBP, treated
    {0, 0, -6.432, 0, -6.4321},                    // ln age × ln SBP, treated
    {1.957, 1.764, 27.820, 1.809, 27.8197},        // ln SBP, untreated
    {0, 0, -6.087, 0, -6.0873},                    // ln age × ln SBP, untreated
    {7.574, 7.837, 0.691, 0.549, 0.6908},          // smoker
    {-1.665, -1.795, 0, 0, 0},                     // ln age × smoker
    {0.661, 0.658, 0.874, 0.645, 0.8738},          // diabetes
}};
// The four groups with the printed constants, then with the extended ones.
constexpr std::array<double, 8> pooled_mean{-29.18, 61.18, 86.61, 19.54, -29.1817, 61.1816, 86.6081, 19.5425};
constexpr std::array<double, 8> pooled_survival{0.9665,  0.9144,  0.9533,  0.8954,
                                                0.96652, 0.91436, 0.95334, 0.89536};

Prediction pooled_risk(Values values) {
    const auto [race, male, age, cholesterol, hdl, pressure, treated, smoker, diabetes, extended] =
        named<10>(values);
    const double group = (race == 1 ? 2 : 0) + male;
    const double a = std::log(age), c = std::log(cholesterol), h = std::log(hdl);
    const double on = std::log(pressure) * treated, off = std::log(pressure) * (1 - treated);
    const double sum =
        weighted_sum(pooled_coefficients, group == 2 && extended == 1 ? 4 : group,
                     {a, a * a, c, a * c, h, a * h, on, a * on, off, a * off, smoker, a * smoker, diabetes});
    const auto place = static_cast<size_t>(4 * extended + group);
    return {.risk = inverse_log_hazard(log_hazard(1 - pooled_survival[place]) + sum - pooled_mean[place])};
}

}  // namespace

Equation pooled_cohort() {
    const Input race{
        {"race", {"white", "black", "other"}, "Race"},
        "The equations were derived in White and African American adults. Others get the White equations.",
        {"White", "African American", "Other"},
        {"ethnicity"}};
    Input constants =
        setting_input("constants", "Constants", {"printed", "extended"}, {"Printed", "Extended"});
    constants.help = "The guideline's printed constants, or the longer ones of some calculators.";
    constants.fallback = 0;
    return {ten_year_card({.title = "Pooled Cohort Equations",
                           .inputs = {race, sex_input(), age_input(40, 79),
                                      cholesterol_input(LipidUnit::mg_dl, {130, 320}),
                                      hdl_input(LipidUnit::mg_dl, {20, 100}), pressure_input({90, 200}),
                                      treated_input(), smoker_input(), diabetes_input(), constants},
                           .name = "pooled-cohort",
                           .source = "Goff DC et al. J Am Coll Cardiol 2014;63:2935–2959, Table A. "
                                     "doi:10.1161/01.cir.0000437741.48606.98",
                           .outcome = "coronary death, myocardial infarction or stroke",
                           .population = "White and African American adults aged 40 to 79 without "
                                         "atherosclerotic cardiovascular disease",
                           .notes = {"The two sets of constants differ by up to 0.43 percentage points in "
                                     "African American women, and by under 0.08 in the other groups."}}),
            pooled_risk};
}

}  // namespace restrata
