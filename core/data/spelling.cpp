#include "data/spelling.hpp"

#include <algorithm>
#include <array>
#include <chrono>

namespace restrata {
namespace {

using namespace std::string_view_literals;

/// No-break, narrow no-break, thin, zero-width and ideographic spaces, and a stray byte-order mark.
constexpr std::array wide_spaces{"\u00a0"sv, "\u202f"sv, "\u2009"sv, "\u200b"sv, "\u3000"sv, "\ufeff"sv};

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_control_or_space(char letter) { return static_cast<unsigned char>(letter) <= ' '; }
bool is_ascii(char letter) { return static_cast<unsigned char>(letter) < 0x80; }

/// The bytes of the space that starts the text; 0 if none does.
size_t leading_space(std::string_view text) {
    if (text.empty()) return 0;
    if (is_ascii(text.front())) return is_control_or_space(text.front()) ? 1 : 0;
    const auto found = std::ranges::find_if(wide_spaces, [&](auto space) { return text.starts_with(space); });
    return found == wide_spaces.end() ? 0 : found->size();
}

size_t trailing_space(std::string_view text) {
    if (text.empty()) return 0;
    if (is_ascii(text.back())) return is_control_or_space(text.back()) ? 1 : 0;
    const auto found = std::ranges::find_if(wide_spaces, [&](auto space) { return text.ends_with(space); });
    return found == wide_spaces.end() ? 0 : found->size();
}

/// For the letters that take two bytes in UTF-8.
int lower_letter(int code) {
    const auto within = [&](int first, int last) { return code >= first && code <= last; };
    if ((within(0xc0, 0xde) && code != 0xd7) || within(0x391, 0x3ab) || within(0x410, 0x42f))
        return code + 32;
    if (within(0x400, 0x40f)) return code + 80;
    if (within(0x100, 0x137) || within(0x14a, 0x177) || within(0x218, 0x21b)) return code | 1;
    if (within(0x139, 0x148) || within(0x179, 0x17e)) return code + code % 2;
    return code;
}

/// The number in a folded cell, if `mark` is its decimal mark.
double number_with_mark(std::string cell, char mark) {
    const char other = mark == '.' ? ',' : '.';
    const size_t first = cell.starts_with('-') || cell.starts_with('+') ? 1 : 0;
    const size_t end = std::min(cell.find(mark), cell.size());
    const size_t group = cell.find_first_of(std::string{other, ' ', '\''});
    if (group != std::string::npos) {
        if (group == first || group > first + 3 || group > end || cell[first] == '0') return missing;
        const char separator = cell[group];
        for (size_t place = group; place < end; ++place) {
            if ((place - group) % 4 == 0 ? cell[place] != separator : !is_digit(cell[place])) return missing;
        }
        if ((end - group) % 4 != 0 || cell.find(separator, end) != std::string::npos) return missing;
        std::erase(cell, separator);
    }
    std::ranges::replace(cell, mark, '.');
    return parse_number(cell).value_or(missing);
}

/// One of a date's three parts: a number of so many digits, or with none, a month's name.
struct DatePart {
    int value = 0;
    size_t digits = 0;
};

std::optional<DatePart> take_date_part(std::string_view& rest) {
    constexpr std::array months{"january"sv,   "february"sv, "march"sv,    "april"sv,
                                "may"sv,       "june"sv,     "july"sv,     "august"sv,
                                "september"sv, "october"sv,  "november"sv, "december"sv};
    DatePart part;
    for (; !rest.empty() && is_digit(rest.front()) && part.digits < 5; rest.remove_prefix(1), ++part.digits) {
        part.value = 10 * part.value + rest.front() - '0';
    }
    if (part.digits > 0) return part;

    const std::string_view word = rest.substr(0, rest.find_first_not_of("abcdefghijklmnopqrstuvwxyz"));
    const auto found = std::ranges::find_if(months, [&](auto month) { return month.starts_with(word); });
    if (word.size() < 3 || found == months.end()) return std::nullopt;
    rest.remove_prefix(word.size());
    return DatePart{.value = static_cast<int>(found - months.begin()) + 1};
}

/// What follows a date, as a share of a day: " 10:30", " 3:05:10 pm" or "t10:30:00+01:00", moved to UTC.
double time_of_day(std::string_view rest) {
    if (rest.empty()) return 0;
    const auto skip = [&](std::string_view start) {
        const bool found = rest.starts_with(start);
        if (found) rest.remove_prefix(start.size());
        return found;
    };
    const auto take = [&](size_t most) {
        const std::string_view digits = rest.substr(0, std::min(most, rest.find_first_not_of("0123456789.")));
        rest.remove_prefix(digits.size());
        return parse_number(digits).value_or(missing);
    };
    if (!skip("t") && !skip(" ") && !skip(", ") && !skip(":")) return missing;
    double hours = take(2);
    if (!skip(":") || hours > 24) return missing;
    double minutes = take(2);
    const double seconds = skip(":") ? take(12) : 0;
    skip(" ");
    if (const bool is_late = skip("pm"); is_late || skip("am"))
        hours = std::fmod(hours, 12) + (is_late ? 12 : 0);
    if (const bool is_east = skip("+"); is_east || skip("-")) {
        hours -= (is_east ? 1 : -1) * take(2);
        if (skip(":") || !rest.empty()) minutes -= (is_east ? 1 : -1) * take(2);
    }
    return rest.empty() || rest == "z" || rest == "utc" ? (3600 * hours + 60 * minutes + seconds) / 86400
                                                        : missing;
}

/// A year of two digits lies in 1950 to 2049.
double days_since_1970(DatePart year, DatePart month, DatePart day) {
    if ((year.digits != 2 && year.digits != 4) || month.digits > 2 || day.digits == 0 || day.digits > 2) {
        return missing;
    }
    if (year.digits == 2) year.value += year.value < 50 ? 2000 : 1900;
    const auto date = std::chrono::year(year.value) / month.value / day.value;
    return date.ok() ? std::chrono::sys_days(date).time_since_epoch().count() : missing;
}

}  // namespace

std::string_view stripped(std::string_view cell) {
    while (const size_t size = leading_space(cell)) cell.remove_prefix(size);
    while (const size_t size = trailing_space(cell)) cell.remove_suffix(size);
    return cell;
}

std::string folded(std::string_view cell) {
    std::string plain;
    for (cell = stripped(cell); !cell.empty();) {
        const auto byte = [&](size_t place) { return place < cell.size() ? cell[place] & 0xff : 0; };
        size_t size = leading_space(cell);
        if (size > 0) {
            if (!plain.ends_with(' ')) plain += ' ';
        } else if (cell.starts_with("−") || cell.starts_with("–") || cell.starts_with("’")) {
            size = 3;
            plain += cell.starts_with("’") ? '\'' : '-';
        } else if (byte(0) >> 5 == 6 && byte(1) >> 6 == 2) {
            size = 2;
            const int code = lower_letter((byte(0) & 0x1f) << 6 | (byte(1) & 0x3f));
            plain += {static_cast<char>(0xc0 | code >> 6), static_cast<char>(0x80 | (code & 0x3f))};
        } else {
            size = 1;
            plain += cell.front();
        }
        cell.remove_prefix(size);
    }
    return lower_case(plain);
}

bool is_blank(std::string_view cell) {
    constexpr std::array words{"NA"sv,   "N/A"sv,  "n/a"sv,  "NaN"sv,    "nan"sv,  "."sv,
                               "NULL"sv, "null"sv, "#N/A"sv, "#NULL!"sv, "<NA>"sv, "NaT"sv};
    return cell.empty() || (!is_digit(cell.front()) && std::ranges::contains(words, cell));
}

Custom Reading::evidence() const {
    if (is_missing(american) == is_missing(european)) return Custom::unknown;
    return is_missing(european) ? Custom::american : Custom::european;
}

double Reading::value(Custom custom) const {
    if (evidence() != Custom::unknown) custom = evidence();
    if (custom == Custom::european) return european;
    return custom == Custom::american || american == european ? american : missing;
}

void Evidence::add(Custom custom) {
    american |= custom == Custom::american;
    european |= custom == Custom::european;
}

Custom Evidence::verdict(Custom otherwise) const {
    if (american == european) return american ? Custom::unknown : otherwise;
    return american ? Custom::american : Custom::european;
}

Reading read_number(std::string_view cell) {
    if (cell.ends_with('%')) cell.remove_suffix(1);
    if (std::ranges::none_of(cell, is_digit)) return {};
    const std::string plain = folded(cell);
    return {.american = number_with_mark(plain, '.'), .european = number_with_mark(plain, ',')};
}

Reading read_date(std::string_view cell) {
    if (cell.size() < 6 || cell.size() > 40) return {};
    const std::string plain = folded(cell);
    std::string_view rest = plain;
    std::array<DatePart, 3> parts;
    std::array<std::string_view, 3> gaps;
    for (size_t place = 0; place < parts.size(); ++place) {
        if (place > 0) gaps[place] = rest.substr(0, rest.find_first_not_of("-/., "));
        rest.remove_prefix(gaps[place].size());
        const std::optional<DatePart> part = take_date_part(rest);
        if (!part) return {};
        parts[place] = *part;
    }
    const auto [first, second, third] = parts;
    const double time = time_of_day(rest);
    const auto either_way = [&](double days) { return Reading{days + time, days + time}; };
    if (first.digits == 0) return either_way(days_since_1970(third, first, second));
    if (second.digits > 0 && (gaps[1] != gaps[2] || gaps[1].find_first_of("-/.") != 0)) return {};
    if (first.digits == 4) return either_way(days_since_1970(first, second, third));
    if (second.digits == 0) return either_way(days_since_1970(third, second, first));
    return {.american = days_since_1970(third, first, second) + time,
            .european = days_since_1970(third, second, first) + time};
}

std::string date_text(double days) {
    if (!is_calendar_day(days)) return exact_text(days);
    const double seconds = std::round(days * 86400);
    const int day = static_cast<int>(std::floor(seconds / 86400));
    const int second = static_cast<int>(seconds - 86400.0 * day);
    const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(day))};
    std::string written = text("{:04}-{:02}-{:02}", static_cast<int>(date.year()),
                               static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
    if (second == 0) return written;
    return text("{} {:02}:{:02}:{:02}", written, second / 3600, second / 60 % 60, second % 60);
}

bool is_calendar_day(double days) { return days >= -719162 && days < 2932897; }

}  // namespace restrata
