// Restrata's core as a library: the risk by 4 years in five invented people.
#include <iostream>

#include "base/wording.hpp"
#include "estimators/risk_curve.hpp"

int main() {
    using enum restrata::Status;
    const restrata::SortedFollowUp people =
        restrata::sort_follow_up({1, 2, 3, 5, 6}, {event, censored, event, event, censored});
    const double risk = restrata::RiskCurve(people.follow_up).risk_at(4).value;
    std::cout << "Risk by 4 years: " << restrata::decimal(risk, 3) << '\n';
}
