// The public cohorts and R's values in tests/reference. Tests run from the project's root.
#pragma once

#include <catch2/catch_test_macros.hpp>

#include "base/json.hpp"
#include "data/table.hpp"
#include "outcomes/outcome.hpp"

namespace restrata::testing {

std::string read_file(const std::string& path);
Json read_json(const std::string& path);

/// A plain CSV file, read without the product's reader. Levels are in order of their text.
Table read_plain_csv(const std::string& path);
/// The same for a path below tests/reference, such as "data/gbsg.csv".
Table reference_table(const std::string& path);

/// The entry with this id in tests/reference/expected/TOPIC.json.
Json expected(const std::string& topic, const std::string& id);
/// All of a topic's entries whose role is primary.
std::vector<Json> primary_entries(const std::string& topic);

/// The path of a file that may not be copied into the project. Skips the test if RESTRATA_SHARED is not set.
std::string shared_file(const std::string& path);

/// The reference's rule: within tolerance × max(|want|, 0.01). Null matches a missing value.
void check_close(double got, const Json& want, double tolerance);
void check_close(const VectorView& got, const Json& want, double tolerance);

/// A table's rows that are complete in some columns, in the order of their follow-up.
struct Study {
    Outcome outcome;
    Matrix values;  ///< Those columns.
    Indices table_rows;
};

/// `event` holds 0, 1, and 2 for a competing event. With an empty `time`, the outcome is yes/no.
Study study(const Table& table, const std::string& time, const std::string& event, const Texts& columns,
            double horizon = missing);

/// Runs an analysis from start to finish, and gives its report.
Json run_analysis(const std::string& analysis, const Table& table, const Json& options);

/// The code of the refusal that `action` throws; empty if it throws none.
std::string refusal_code(const std::function<void()>& action);

}  // namespace restrata::testing
