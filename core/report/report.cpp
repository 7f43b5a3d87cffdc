#include "report/report.hpp"

namespace restrata {

Cell count_cell(double count) { return {whole(count), count}; }

Cell number_cell(double value, const Style& style) { return {style(value), value}; }

Cell estimate_cell(const Estimate& estimate, const Style& style) {
    return {style(estimate.value), estimate.value, style.interval(estimate)};
}

Cell p_cell(double p) { return {p_value(p), p}; }

Figure figure(std::string label, const Estimate& estimate, const Style& style, std::string meaning) {
    return {.label = std::move(label),
            .value = style(estimate.value),
            .interval = estimate.has_interval() ? "95% CI " + style.interval(estimate) : "",
            .meaning = std::move(meaning)};
}

}  // namespace restrata
