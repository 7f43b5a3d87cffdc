#include "support/reference.hpp"

#include <fstream>
#include <set>
#include <sstream>

#include "engine/catalogue.hpp"
#include "engine/job.hpp"

namespace restrata::testing {
namespace {

Column plain_column(const std::string& name, const Texts& cells) {
    const auto is_blank = [](const std::string& cell) { return cell.empty() || cell == "NA"; };
    Column column{.name = name};
    if (!std::ranges::all_of(cells,
                             [&](const std::string& cell) { return is_blank(cell) || parse_number(cell); })) {
        std::set<std::string> levels(cells.begin(), cells.end());
        std::erase_if(levels, is_blank);
        column.type = ColumnType::category;
        column.levels.assign(levels.begin(), levels.end());
    }
    for (const std::string& cell : cells) {
        const double level = std::ranges::find(column.levels, cell) - column.levels.begin();
        column.values.push_back(is_blank(cell)          ? missing
                                : column.levels.empty() ? *parse_number(cell)
                                                        : level);
    }
    return column;
}

}  // namespace

std::string read_file(const std::string& path) {
    const std::ifstream file(path, std::ios::binary);
    if (!file) FAIL("Cannot read " << path);
    return (std::ostringstream() << file.rdbuf()).str();
}

Json read_json(const std::string& path) { return Json::parse(read_file(path)); }

Table read_plain_csv(const std::string& path) {
    static std::map<std::string, Table> tables;
    if (tables.contains(path)) return tables[path];

    std::istringstream lines(read_file(path));
    std::string line;
    std::getline(lines, line);
    const Texts names = split_list(line);
    std::vector<Texts> cells(names.size());
    Table table;
    while (std::getline(lines, line)) {
        const Texts row = split_list(line);
        for (size_t column = 0; column < names.size(); ++column) cells[column].push_back(row.at(column));
        table.row_numbers.push_back(table.row_count() + 1);
    }
    for (size_t column = 0; column < names.size(); ++column) {
        table.columns.push_back(plain_column(names[column], cells[column]));
    }
    return tables[path] = table;
}

Table reference_table(const std::string& path) { return read_plain_csv("tests/reference/" + path); }

std::vector<Json> primary_entries(const std::string& topic) {
    const Json file = read_json("tests/reference/expected/" + topic + ".json");
    std::vector<Json> entries;
    for (const Json& entry : file.at("entries")) {
        if (entry["role"] == "primary") entries.push_back(entry);
    }
    REQUIRE_FALSE(entries.empty());
    return entries;
}

Json expected(const std::string& topic, const std::string& id) {
    for (const Json& entry : primary_entries(topic)) {
        if (entry["id"] == id) return entry;
    }
    throw std::out_of_range(topic + " has no primary entry " + id);
}

std::string shared_file(const std::string& path) {
    const char* folder = std::getenv("RESTRATA_SHARED");
    if (folder == nullptr) SKIP("RESTRATA_SHARED is not set.");
    return std::string(folder) + "/" + path;
}

void check_close(double got, const Json& want, double tolerance) {
    INFO("got " << exact_text(got) << ", want " << want.dump());
    if (want.is_null()) {
        CHECK(is_missing(got));
    } else {
        CHECK(std::abs(got - want.get<double>()) <= tolerance * std::max(std::abs(want.get<double>()), 0.01));
    }
}

void check_close(const VectorView& got, const Json& want, double tolerance) {
    REQUIRE(static_cast<size_t>(got.size()) == want.size());
    Index position = 0;
    for (const Json& item : want) {
        CAPTURE(position);
        check_close(got[position++], item, tolerance);
    }
}

Study study(const Table& table, const std::string& time, const std::string& event, const Texts& columns,
            double horizon) {
    const Numbers& codes = table.column(event, "").values;
    Matrix values(table.row_count(), std::ssize(columns));
    for (Index j = 0; j < values.cols(); ++j) values.col(j) = as_vector(table.column(columns[j], "").values);

    Indices complete;
    Numbers times;
    std::vector<Status> statuses;
    for (Index row = 0; row < table.row_count(); ++row) {
        if (is_missing(codes[row]) || values.row(row).hasNaN()) continue;
        complete.push_back(row);
        statuses.push_back(static_cast<Status>(codes[row]));
        if (!time.empty()) times.push_back(table.column(time, "").values[row]);
    }
    const OutcomeKind timed =
        std::ranges::contains(codes, 2) ? OutcomeKind::competing : OutcomeKind::censored;
    auto [outcome, rows] = sort_outcome(time.empty() ? OutcomeKind::yes_no : timed, times, statuses, horizon);
    for (Index& row : rows) row = complete[row];
    return {outcome, values(rows, Eigen::placeholders::all), rows};
}

Json run_analysis(const std::string& analysis, const Table& table, const Json& options) {
    Job job(find_analysis(analysis), std::make_shared<Table>(table), options);
    job.run_stages();
    return job.report();
}

std::string refusal_code(const std::function<void()>& action) {
    try {
        action();
    } catch (const Refusal& refusal) {
        return refusal.code;
    }
    return {};
}

}  // namespace restrata::testing
