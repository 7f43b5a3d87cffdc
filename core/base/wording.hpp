// Numbers and lists as they stand in sentences and tables. What is missing reads "–".
#pragma once

#include "base/estimate.hpp"
#include "base/text.hpp"

namespace restrata {

/// "1,234.5", with a true minus sign and never "−0.0".
std::string decimal(double value, int decimals);
/// "20,115"
std::string whole(double value);
/// "0.0123", "1.23" or "1,230" for three digits; without trailing zeros, and never rounding whole digits.
std::string significant(double value, int digits = 3);
/// "12.3%" for 0.123.
std::string percent(double share, int decimals = 1);
/// "7.5%" and "10%": for shares that were typed, such as cut-offs.
std::string short_percent(double share);
/// "0.031" or "< 0.001"
std::string p_value(double p);
/// "p = 0.031" or "p < 0.001"
std::string p_equation(double p);
/// "1 person", "1,200 people". The plural defaults to the singular with an s.
std::string counted(double count, std::string_view singular, std::string_view plural = {});
/// In double quotes, for names and values that come from the user.
std::string in_quotes(std::string_view name);
/// "a, b and c"; past `most` items, "a, b and 7 more".
std::string listed(const Texts& items, size_t most = 8);
std::string capitalised(std::string sentence);

/// How one kind of quantity is written, alone or with its interval.
struct Style {
    int decimals = 2;
    bool as_percent = false;
    bool with_sign = false;  ///< "+0.02", for differences.

    std::string operator()(double value) const;
    /// "0.2 to 1.4", or empty without an interval.
    std::string interval(const Estimate& estimate) const;
    /// "0.8 (95% CI 0.2 to 1.4)"
    std::string in_full(const Estimate& estimate) const;
};

}  // namespace restrata
