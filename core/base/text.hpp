#pragma once

#include <format>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace restrata {

using Texts = std::vector<std::string>;

std::string format_text(std::string_view pattern, std::format_args arguments);

/// std::format, with its large body compiled once rather than in every file.
template <class... Arguments>
std::string text(std::format_string<const Arguments&...> pattern, const Arguments&... arguments) {
    return format_text(pattern.get(), std::make_format_args(arguments...));
}

std::string_view trimmed(std::string_view text);
/// Lower case for ASCII letters; other bytes are kept.
std::string lower_case(std::string_view text);

/// True for "yes", "1", "positive" and the like, false for their opposites, and nothing for other words.
std::optional<bool> yes_or_no(std::string_view word);

/// The finite number that the whole text spells with a decimal point, if it does.
std::optional<double> parse_number(std::string_view text);
/// The shortest text that reads back as the same number.
std::string exact_text(double value);

/// The items of a comma-separated list, quoted as in CSV, without the spaces around them.
Texts split_list(std::string_view list);
/// The reverse of `split_list`.
std::string list_text(const Texts& items);
std::string joined(const Texts& items, std::string_view separator);

}  // namespace restrata
