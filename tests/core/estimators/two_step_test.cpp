#include "estimators/two_step.hpp"

#include "base/random.hpp"
#include "estimators/cluster_merges.hpp"
#include "measures/cluster_quality.hpp"
#include "support/reference.hpp"

namespace restrata::testing {
namespace {

Indices labels_of(const Table& table, const std::string& name) {
    const Numbers values = table.categories(name, "").values;
    return {values.begin(), values.end()};
}

/// One of the cases in tests/reference/twostep, on its complete rows.
struct SpssCase {
    explicit SpssCase(const std::string& name)
        : json(read_json("tests/reference/twostep/" + name + ".json")) {
        const Table table =
            read_plain_csv(shared_file("reference/twostep/" + json["data"].get<std::string>()));
        std::vector<Column> columns;
        for (const std::string trait : json["continuous"]) columns.push_back(table.numbers(trait, ""));
        for (const std::string trait : json["categorical"]) columns.push_back(table.categories(trait, ""));
        Matrix values(table.row_count(), columns.size());
        for (const Column& column : columns) {
            values.col(std::ssize(names)) = as_vector(column.values);
            names.push_back(column.name);
            rows.level_counts.push_back(std::ssize(column.levels));
        }
        Indices complete;
        for (Index row = 0; row < values.rows(); ++row) {
            if (!values.row(row).hasNaN()) complete.push_back(row);
        }
        rows.values = values(complete, Eigen::placeholders::all);
        rows.counts = Vector::Ones(std::ssize(complete));
        fit = two_step(rows);
    }

    void check_merges(const Json& want) const {
        check_close(as_vector(fit.bic), want["bic_1_to_15"], 1e-9);
        check_close(as_vector(fit.merge_distances), want["dmin_2_to_16"], 1e-9);
        check_close(centre_silhouette(rows, fit.labels), want["silhouette"], 1e-9);
    }

    void check_importance(const Json& want) const {
        const Vector importance = cluster_importance(rows, fit.labels);
        for (Index i = 0; i < importance.size(); ++i) check_close(importance[i], want[names[i]], 1e-9);
    }

    Json json;
    Texts names;
    MixedRows rows;
    TwoStepFit fit;
};

/// Three well-parted clusters in two numbers and a category. Row r belongs to cluster r mod 3.
MixedRows planted_clusters(Index size, Random& random) {
    MixedRows rows{Matrix(size, 3), {0, 0, 3}, Vector::Ones(size)};
    for (Index row = 0; row < size; ++row) {
        const auto cluster = static_cast<double>(row % 3);
        rows.values.row(row) << 4 * cluster + random.normal(), std::round(3 * random.normal()), cluster;
    }
    return rows;
}

}  // namespace

TEST_CASE("TwoStep gives SPSS's own output for six variables", "[tailor][twostep]") {
    const SpssCase six("employee_6var");
    six.check_merges(six.json["spss"]);
    six.check_importance(six.json["spss"]["importance"]);
    const Indices want = labels_of(reference_table("twostep/employee_labels.csv"), "cluster_6var");
    CHECK(adjusted_rand_index(six.fit.labels, want) == 1);
}

TEST_CASE("Where SPSS rebuilt its tree, TwoStep differs from it in one row of 474", "[tailor][twostep]") {
    const SpssCase four("employee_4var");
    four.check_merges(four.json["computed"]["without_tree"]);
    check_close(four.fit.bic[0], four.json["spss"]["bic_1_to_15"][0], 1e-9);

    const Indices want = labels_of(reference_table("twostep/employee_labels.csv"), "cluster_4var");
    std::map<std::pair<Index, Index>, int> cells;
    for (size_t row = 0; row < want.size(); ++row) ++cells[{want[row], four.fit.labels[row]}];
    CHECK(cells.size() == 5);
    CHECK(std::ranges::min(cells | std::views::values) == 1);
    check_close(centre_silhouette(four.rows, want), four.json["spss"]["silhouette"], 1e-10);
}

TEST_CASE("TwoStep finds the three kinds of car", "[tailor][twostep]") {
    const SpssCase cars("car_sales");
    cars.check_merges(cars.json["computed"]);
    cars.check_importance(cars.json["computed"]["importance"]);
    const Indices want = labels_of(reference_table("twostep/car_sales_labels.csv"), "cluster");
    CHECK(adjusted_rand_index(cars.fit.labels, want) == 1);
    check_close(ClusterSpace(cars.rows).outlier_distance(), 16.711, 5e-5);
}

TEST_CASE("The adjusted Rand index is mclust's", "[tailor][twostep]") {
    const Table table = reference_table("data/pbc_labels.csv");
    for (const std::string other : {"label_a", "label_b", "label_c", "edema"}) {
        check_close(adjusted_rand_index(labels_of(table, "label_a"), labels_of(table, other)),
                    expected("cluster_agreement", "ari_label_a_" + other)["values"]["ari"], 1e-12);
    }
    CHECK(adjusted_rand_index({0, 0, 0}, {0, 0, 0}) == 1);
    CHECK(adjusted_rand_index({0, 0, 0}, {0, 1, outlier}) == 0);
}

TEST_CASE("Importance is right where p-values underflow", "[tailor][twostep]") {
    MixedRows rows{Matrix(3000, 3), {0, 0, 3}, Vector::Ones(3000)};
    Indices labels;
    for (int row = 0; row < 3000; ++row) {
        const int cluster = row / 1000;
        labels.push_back(cluster);
        rows.values.row(row) << 3 * cluster + row % 7, 0.1 * cluster + row % 5,
            row % 10 == 0 ? (cluster + 1) % 3 : cluster;
    }
    // From R's pf and pchisq with log.p = TRUE.
    check_close(cluster_importance(rows, labels), Json{0.62952253760177401, 0.00228505495688993, 1.0}, 1e-10);
}

TEST_CASE("Order, units, constant columns and counts for repeats do not change clusters",
          "[tailor][twostep]") {
    for (int seed = 0; seed < 12; ++seed) {
        Random random(seed);
        MixedRows rows = planted_clusters(seed == 0 ? 700 : 10 + random.below(60), random);
        for (double& level : rows.values.col(2)) level = static_cast<double>(random.below(2));
        Indices repeated;
        for (Index row = 0; row < rows.counts.size(); ++row) {
            rows.counts[row] = static_cast<double>(1 + random.below(3));
            repeated.insert(repeated.end(), static_cast<size_t>(rows.counts[row]), row);
        }
        random.shuffle(std::span(repeated));
        MixedRows other{
            Matrix::Ones(std::ssize(repeated), 5), {0, 0, 3, 0, 2}, Vector::Ones(std::ssize(repeated))};
        other.values.leftCols(3) = rows.values(repeated, Eigen::placeholders::all);
        other.values.col(0) *= 38.67;

        const Indices labels = two_step(rows).labels;
        Indices want;
        for (const Index row : repeated) want.push_back(labels[row]);
        CHECK(two_step(other).labels == want);
    }
}

TEST_CASE("Each merge is the first of the closest pairs, as found by trying them all", "[tailor][twostep]") {
    for (int seed = 0; seed < 30; ++seed) {
        Random random(seed);
        MixedRows rows = planted_clusters(2 + random.below(50), random);
        for (double& level : rows.values.col(2)) level = static_cast<double>(random.below(3));
        for (double& count : rows.counts)
            count = static_cast<double>(1 + random.below(seed % 2 == 0 ? 2 : 400));
        // Whole numbers and categories alone give many ties.
        const std::vector<Indices> choices{{0, 1, 2}, {0, 1}, {1, 2}, {1}, {2}};
        rows = rows.with_columns(choices[seed % 5]);
        const ClusterSpace space(rows);
        Indices alive(rows.counts.size());
        std::iota(alive.begin(), alive.end(), 0);
        ClusterSummaries slow = space.summarise(alive);
        ClusterSummaries fast = slow;
        for (const Merge& merge : agglomerate(space, fast)) {
            std::tuple<float, Index, Index> best{infinity, 0, 0};
            for (const Index first : alive) {
                for (const Index second : alive) {
                    if (first < second)
                        best = std::min(best, {space.distance(slow[first], slow[second]), first, second});
                }
            }
            REQUIRE(best == std::tuple(static_cast<float>(merge.distance), merge.kept, merge.absorbed));
            space.merge(slow[merge.kept], slow[merge.absorbed]);
            std::erase(alive, merge.absorbed);
        }
        CHECK(alive == Indices{0});
    }
}

TEST_CASE("Through the tree, TwoStep finds planted clusters and sets an outlier aside", "[tailor][twostep]") {
    Random random(1);
    MixedRows rows = planted_clusters(6000, random);
    rows.values(0, 1) = 60;
    Indices truth(6000);
    for (Index row = 0; row < 6000; ++row) truth[row] = row % 3;

    const Indices labels = two_step(rows).labels;
    CHECK(labels[0] == outlier);
    CHECK(adjusted_rand_index(labels, truth) > 0.99);
    CHECK(two_step(rows, {.noise_share = 0}).labels[0] != outlier);
}

TEST_CASE("Rows without structure are one cluster, and a category alone parts its levels",
          "[tailor][twostep]") {
    CHECK(two_step({Matrix::Ones(4, 1), {0}, Vector::Ones(4)}).labels == Indices(4, 0));
    CHECK(two_step({Matrix{{0}, {1}, {2}}, {3}, Vector{{20, 40, 30}}}).labels == Indices{2, 0, 1});
}

}  // namespace restrata::testing
