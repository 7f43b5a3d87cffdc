#include "base/wording.hpp"

#include <algorithm>

namespace restrata {

std::string decimal(double value, int decimals) {
    if (is_missing(value)) return "–";
    if (std::isinf(value)) return value > 0 ? "∞" : "−∞";
    std::string digits = text("{:.{}f}", std::abs(value), decimals);
    const bool is_negative = value < 0 && digits.find_first_of("123456789") != std::string::npos;
    for (size_t place = std::min(digits.find('.'), digits.size()); place > 3; place -= 3) {
        digits.insert(place - 3, ",");
    }
    return is_negative ? "−" + digits : digits;
}

std::string whole(double value) { return decimal(value, 0); }

std::string significant(double value, int digits) {
    if (!std::isfinite(value) || value == 0) return whole(value);
    const int magnitude = static_cast<int>(std::floor(std::log10(std::abs(value))));
    std::string written = decimal(value, std::clamp(digits - 1 - magnitude, 0, 15));
    if (written.contains('.')) written.erase(written.find_last_not_of('0') + 1);
    if (written.ends_with('.')) written.pop_back();
    return written;
}

std::string percent(double share, int decimals) {
    return is_missing(share) ? "–" : decimal(100 * share, decimals) + "%";
}

std::string short_percent(double share) {
    return is_missing(share) ? "–" : significant(100 * share, 4) + "%";
}

std::string p_value(double p) { return p < 0.001 ? "< 0.001" : decimal(p, p < 0.1 ? 3 : 2); }

std::string p_equation(double p) { return (p < 0.001 ? "p " : "p = ") + p_value(p); }

std::string counted(double count, std::string_view singular, std::string_view plural) {
    const std::string number = whole(count);
    if (number == "1") return text("1 {}", singular);
    return plural.empty() ? text("{} {}s", number, singular) : text("{} {}", number, plural);
}

std::string in_quotes(std::string_view name) { return text("\"{}\"", name); }

std::string listed(const Texts& items, size_t most) {
    if (items.size() <= 1) return joined(items, "");
    const size_t leading = items.size() > most ? most : items.size() - 1;
    const std::string last = items.size() > most ? whole(items.size() - most) + " more" : items.back();
    return joined({items.begin(), items.begin() + leading}, ", ") + " and " + last;
}

std::string capitalised(std::string sentence) {
    if (!sentence.empty() && sentence[0] >= 'a' && sentence[0] <= 'z') sentence[0] -= 'a' - 'A';
    return sentence;
}

std::string Style::operator()(double value) const {
    const std::string written = as_percent ? percent(value, decimals) : decimal(value, decimals);
    const bool is_positive = value > 0 && written.find_first_of("123456789") != std::string::npos;
    return with_sign && is_positive ? "+" + written : written;
}

std::string Style::interval(const Estimate& estimate) const {
    return estimate.has_interval() ? text("{} to {}", (*this)(estimate.lower), (*this)(estimate.upper)) : "";
}

std::string Style::in_full(const Estimate& estimate) const {
    const std::string value = (*this)(estimate.value);
    return estimate.has_interval() ? text("{} (95% CI {})", value, interval(estimate)) : value;
}

}  // namespace restrata
