// The systolic-pressure equations: a Weibull model whose scale depends on its location.
#include "base/distributions.hpp"
#include "models/published/equation.hpp"

namespace restrata {
namespace {

// A column for each outcome. A negative coefficient means a higher risk.
constexpr std::array<double, 6> theta_0{0.9145, 3.4064, 2.9851, -0.4312, 0.6536, 0.8207};
constexpr std::array<double, 6> theta_1{-0.2784, -0.8584, -0.9142, 0, -0.2402, -0.4346};
constexpr std::array<std::array<double, 6>, 13> anderson_coefficients{{
    {15.5305, 11.4712, 11.2889, 26.5116, 18.8144, -5.0385},  // constant
    {28.4441, 10.5109, 0.2332, 0.2019, -1.2146, 0.2243},     // female
    {-1.4792, -0.7965, -0.9440, -2.3741, -1.8443, 8.2370},   // ln age
    {0, 0, 0, 0, 0, -1.2109},                                // (ln age)²
    {-14.4588, -5.4216, 0, 0, 0.3668, 0},                    // ln age × female
    {1.8515, 0.7101, 0, 0, 0, 0},                            // (ln age)² × female
    {-0.9119, -0.6623, -0.5880, -2.4643, -1.4032, -0.8383},  // ln SBP
    {-0.2767, -0.2675, -0.1367, -0.3914, -0.3899, -0.1618},  // smoker
    {-0.7181, -0.4277, -0.3448, -0.0229, -0.5390, -0.3493},  // ln(TC/HDL)
    {-0.1759, -0.1534, -0.0474, -0.3087, -0.3036, -0.0833},  // diabetes
    {-0.1999, -0.1165, -0.2233, -0.2627, -0.1697, -0.2067},  // diabetes × female
    {-0.5865, 0, -0.1237, -0.2355, -0.3362, -0.2946},        // LVH
    {0, -0.1588, 0, 0, 0, 0},                                // LVH × male
}};

Prediction anderson_risk(Values values) {
    const auto [outcome, years, male, age, pressure, cholesterol, hdl, smoker, diabetes, lvh] =
        named<10>(values);
    const double female = 1 - male;
    const double log_age = std::log(age);
    const double mu = weighted_sum(
        anderson_coefficients, outcome,
        {1, female, log_age, square(log_age), log_age * female, square(log_age) * female, std::log(pressure),
         smoker, std::log(cholesterol / hdl), diabetes, diabetes * female, lvh, lvh * male});
    const auto column = static_cast<size_t>(outcome);
    const double sigma = std::exp(theta_0[column] + theta_1[column] * mu);
    return {.risk = inverse_log_hazard((std::log(years) - mu) / sigma)};
}

Input years_input() {
    Input input{{.name = "years", .label = "Horizon"}};
    input.units = {{"years"}};
    input.valid = input.possible = {4, 12};
    input.role = InputRole::horizon;
    input.fallback = 10;
    return input;
}

}  // namespace

Equation framingham_1991() {
    return {
        ten_year_card(
            {.title = "Framingham 1991",
             .inputs = {setting_input("outcome", "Outcome",
                                      {"chd", "mi", "chd_death", "stroke", "cvd", "cvd_death"},
                                      {"Coronary heart disease", "Myocardial infarction", "Coronary death",
                                       "Stroke", "Cardiovascular disease", "Cardiovascular death"}),
                        years_input(), sex_input(), age_input(30, 74), pressure_input(),
                        cholesterol_input(LipidUnit::mg_dl), hdl_input(LipidUnit::mg_dl),
                        smoker_input("Smoked within the past 12 months."),
                        diabetes_input("Treated with insulin or tablets, or raised glucose."),
                        yes_no_input("ecg_lvh", "Left ventricular hypertrophy", {"lvh"}, "On the ECG.")},
             .name = "framingham-1991",
             .source = "Anderson KM et al. Am Heart J 1991;121:293–298. doi:10.1016/0002-8703(91)90861-b",
             .outcome = "one of six cardiovascular outcomes",
             .population =
                 "Adults aged 30 to 74 without cardiovascular disease (5,573 people in Framingham, USA)",
             .notes = {"Coronary heart disease is myocardial infarction, coronary death, angina or coronary "
                       "insufficiency. Cardiovascular disease adds stroke (with TIA), heart failure and "
                       "peripheral vascular disease.",
                       "The six outcomes were fitted separately, so their risks do not add up.",
                       "The effect of age turns round at both ends of its range."}}),
        anderson_risk};
}

}  // namespace restrata
