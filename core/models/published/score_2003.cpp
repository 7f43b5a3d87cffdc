// The total-cholesterol version: a Weibull model for each of two causes of death.
#include "models/published/equation.hpp"

namespace restrata {
namespace {

struct FatalCause {
    /// For low-risk women and men, then high-risk women and men.
    std::array<double, 4> alpha;
    std::array<double, 4> power;
    double smoker;
    double cholesterol;
    double pressure;
};

constexpr std::array<FatalCause, 2> fatal_causes{{
    {{-29.8, -22.1, -28.7, -21.0}, {6.36, 4.71, 6.23, 4.62}, 0.71, 0.24, 0.018},  // coronary
    {{-31.0, -26.7, -30.0, -25.7}, {6.62, 5.64, 6.42, 5.47}, 0.63, 0.02, 0.022},  // other cardiovascular
}};

Prediction fatal_risk(Values values) {
    const auto [region, male, age, smoker, pressure, cholesterol] = named<6>(values);
    const auto column = static_cast<size_t>(2 * region + male);
    double sum = 0;
    for (const FatalCause& cause : fatal_causes) {
        const double power = cause.power[column];
        const double weight =
            cause.smoker * smoker + cause.cholesterol * (cholesterol - 6) + cause.pressure * (pressure - 120);
        sum -= std::expm1(-std::exp(cause.alpha[column] + weight) *
                          (std::pow(age - 10, power) - std::pow(age - 20, power)));
    }
    // The paper adds the two risks, so extreme inputs can pass 1.
    return {.risk = std::min(sum, 1.0)};
}

}  // namespace

Equation score_2003() {
    Input age = age_input(40, 65);
    age.possible.minimum = 20;
    return {
        ten_year_card(
            {.title = "SCORE",
             .inputs = {region_input({"low", "high"}, {"Low", "High"}), sex_input(), age, smoker_input(),
                        pressure_input(), cholesterol_input(LipidUnit::mmol_l)},
             .name = "score-2003",
             .source = "Conroy RM et al. Eur Heart J 2003;24:987–1003. doi:10.1016/S0195-668X(03)00114-3",
             .outcome = "cardiovascular death",
             .population = "European adults aged 40 to 65 without cardiovascular disease",
             .notes = {"Low-risk region: Andorra, Austria, Belgium, Cyprus, Denmark, Finland, France, "
                       "Germany, Greece, Iceland, Ireland, Israel, Italy, Luxembourg, Malta, Monaco, the "
                       "Netherlands, Norway, Portugal, San Marino, Slovenia, Spain, Sweden, Switzerland and "
                       "the UK. Other European countries are high-risk. These are not SCORE2's regions.",
                       "The risks of coronary and of other cardiovascular death are added, as in the paper. "
                       "Diabetes is not an input."}}),
        fatal_risk};
}

}  // namespace restrata
