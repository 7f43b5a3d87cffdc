#include "data/dates.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <ctime>
#include <set>

namespace restrata {
namespace {

/// The month whose name starts so in English, German, Dutch, Scandinavian, French, Spanish, Italian or
/// Portuguese; 0 if none does, or several.
int month_number(std::string_view word) {
    constexpr std::array<std::string_view, 12> months{
        " january januar jänner januari janvier enero gennaio janeiro",
        " february februar februari février fevrier febrero febbraio fevereiro",
        " march märz mrz maart mrt mars marts marzo março",
        " april avril abril aprile",
        " may mai mei maj mayo maggio maio",
        " june juni juin junio giugno junho",
        " july juli juillet julio luglio julho",
        " august augustus augusti août aout agosto",
        " september septembre septiembre settembre setembro",
        " october oktober octobre octubre ottobre outubro",
        " november novembre noviembre novembro",
        " december dezember desember décembre diciembre dicembre dezembro"};
    const auto fits = [start = " " + std::string(word)](std::string_view names) {
        return names.contains(start);
    };
    if (std::ranges::count_if(months, fits) != 1) return 0;
    return static_cast<int>(std::ranges::find_if(months, fits) - months.begin()) + 1;
}

int year_of(double days) {
    return static_cast<int>(
        std::chrono::year_month_day(std::chrono::sys_days(std::chrono::days(std::lround(days)))).year());
}

int next_year() {
    static const int year = year_of(static_cast<double>(std::time(nullptr)) / 86400) + 1;
    return year;
}

/// One of a date's three parts: a number of so many digits, or with none, a month's name.
struct DatePart {
    int value = 0;
    size_t digits = 0;
};

std::optional<DatePart> take_date_part(std::string_view& rest) {
    DatePart part;
    for (; !rest.empty() && is_digit(rest.front()) && part.digits < 5; rest.remove_prefix(1), ++part.digits) {
        part.value = 10 * part.value + rest.front() - '0';
    }
    if (part.digits > 0) return part;

    const std::string_view word = rest.substr(0, rest.find_first_of("0123456789-/., "));
    rest.remove_prefix(word.size());
    part.value = word.size() < 3 ? 0 : month_number(word);
    return part.value > 0 ? std::optional(part) : std::nullopt;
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

double days_since_1970(DatePart year, DatePart month, DatePart day, int last_year) {
    if ((year.digits != 2 && year.digits != 4) || month.digits > 2 || day.digits == 0 || day.digits > 2) {
        return missing;
    }
    if (year.digits == 2) year.value = last_year - (last_year - year.value) % 100;
    const auto date = std::chrono::year(year.value) / month.value / day.value;
    return date.ok() ? std::chrono::sys_days(date).time_since_epoch().count() : missing;
}

Reading read_date_up_to(std::string_view cell, int last_year) {
    if (cell.size() < 6 || cell.size() > 40) return {};
    std::string plain = folded(cell);
    // "5 de abril de 2016"
    for (size_t place = 0; (place = plain.find(" de ")) != std::string::npos;) plain.erase(place, 3);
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
    const auto days = [&](DatePart year, DatePart month, DatePart day) {
        return days_since_1970(year, month, day, last_year) + time;
    };
    const auto either_way = [](double value) { return Reading{value, value}; };
    if (first.digits == 0) return either_way(days(third, first, second));
    if (second.digits > 0 && (gaps[1] != gaps[2] || gaps[1].find_first_of("-/.") != 0)) return {};
    if (first.digits == 4) return either_way(days(first, second, third));
    if (second.digits == 0) return either_way(days(third, second, first));
    return {.american = days(third, first, second), .european = days(third, second, first)};
}

}  // namespace

Reading read_date(std::string_view cell) { return read_date_up_to(cell, next_year()); }

std::vector<Reading> read_dates(const Texts& cells) {
    std::vector<Reading> readings;
    std::set<int> years;
    for (const std::string& cell : cells) {
        if (readings.emplace_back(read_date(cell)).exists())
            years.insert(year_of(std::floor(readings.back().value(Custom::american))));
    }
    if (years.empty()) return readings;
    // The latest years go back a century for as long as they lead up to the earliest.
    constexpr int widest_gap = 10;
    int first_moved = *years.begin() + 100;
    auto year = years.rbegin();
    while (year != years.rend() && *year < first_moved && first_moved - *year <= widest_gap)
        first_moved = *year++;
    if (year == years.rbegin() || year == years.rend()) return readings;
    for (size_t place = 0; place < cells.size(); ++place)
        readings[place] = read_date_up_to(cells[place], std::min(first_moved - 1, next_year()));
    return readings;
}

std::string date_text(double days) {
    // Beyond the years 1 to 9999.
    if (is_missing(days) || days < -719162 || days >= 2932897) return exact_text(days);
    const double seconds = std::round(days * 86400);
    const int day = static_cast<int>(std::floor(seconds / 86400));
    const int second = static_cast<int>(seconds - 86400.0 * day);
    const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(day))};
    std::string written = text("{:04}-{:02}-{:02}", static_cast<int>(date.year()),
                               static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
    if (second == 0) return written;
    return text("{} {:02}:{:02}:{:02}", written, second / 3600, second / 60 % 60, second % 60);
}

}  // namespace restrata
