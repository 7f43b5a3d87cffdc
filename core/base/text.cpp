#include "base/text.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>
#include <memory>

namespace restrata {

std::string format_text(std::string_view pattern, std::format_args arguments) {
    return std::vformat(pattern, arguments);
}

std::string_view trimmed(std::string_view text) {
    const auto is_space = [](char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); };
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    return text;
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    }
    return lower;
}

std::optional<bool> yes_or_no(std::string_view word) {
    const std::string lower = lower_case(word);
    if (std::ranges::contains(split_list("1,yes,y,true,present,positive"), lower)) return true;
    if (std::ranges::contains(split_list("0,no,n,false,absent,negative"), lower)) return false;
    return std::nullopt;
}

std::optional<double> parse_number(std::string_view text) {
    using fast_float::chars_format;
    double value = 0;
    const char* end = std::to_address(text.end());
    const auto parsed = fast_float::from_chars(std::to_address(text.begin()), end, value,
                                               chars_format::general | chars_format::allow_leading_plus);
    if (parsed.ec != std::errc() || parsed.ptr != end || !std::isfinite(value)) return std::nullopt;
    return value;
}

std::string exact_text(double value) {
    return value == std::round(value) && std::abs(value) < 1e15 ? text("{:.0f}", value + 0.0)
                                                                : text("{}", value);
}

Texts split_list(std::string_view list) {
    Texts items;
    if (trimmed(list).empty()) return items;
    std::string item;
    bool in_quotes = false;
    for (size_t place = 0; place <= list.size(); ++place) {
        const char letter = place < list.size() ? list[place] : ',';
        if (letter == ',' && (!in_quotes || place == list.size())) {
            items.emplace_back(trimmed(item));
            item.clear();
        } else if (letter == '"' && in_quotes && list.substr(place + 1).starts_with('"')) {
            item += list[++place];
        } else if (letter == '"' && (in_quotes || trimmed(item).empty())) {
            in_quotes = !in_quotes;
        } else {
            item += letter;
        }
    }
    return items;
}

std::string list_text(const Texts& items) {
    Texts fields;
    for (const std::string& item : items) {
        std::string escaped;
        for (const char letter : item) escaped.append(letter == '"' ? 2 : 1, letter);
        fields.push_back(item.find_first_of(",\"") == std::string::npos ? item : '"' + escaped + '"');
    }
    return joined(fields, ",");
}

std::string joined(const Texts& items, std::string_view separator) {
    std::string all;
    for (size_t i = 0; i < items.size(); ++i) all.append(i > 0 ? separator : "").append(items[i]);
    return all;
}

}  // namespace restrata
