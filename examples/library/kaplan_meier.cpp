// Restrata's core as a library: the risk by 4 years in five invented people.
#include <print>

#include "estimators/risk_curve.hpp"

int main() {
    using enum restrata::Status;
    const restrata::SortedFollowUp people =
        restrata::sort_follow_up({1, 2, 3, 5, 6}, {event, censored, event, event, censored});
    std::println("Risk by 4 years: {:.3f}", restrata::RiskCurve(people.follow_up).risk_at(4).value);
}
