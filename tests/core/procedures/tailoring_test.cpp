#include "procedures/tailoring.hpp"

#include <set>

#include "procedures/testing_strategies.hpp"
#include "support/reference.hpp"

namespace restrata::testing {
namespace {

/// Sex and age.
MixedRows people_of(const Matrix& values) { return {values, {2, 0}, Vector::Ones(values.rows())}; }

}  // namespace

TEST_CASE("A person matches on shared categories and within the width, limits included", "[tailor]") {
    // Ages 50, 60 and 70 have a mean of 60 and an SD of 10.
    const SubgroupPattern men{"A", trait_patterns(people_of(Matrix{{1, 50}, {1, 60}, {1, 70}}))};
    const SubgroupPattern anyone{"C", trait_patterns(people_of(Matrix{{0, 30}, {1, 30}}))};
    const Matrix people{{1, 40}, {1, 39.9}, {1, 80}, {0, 60}, {0, 30}, {1, 30}, {0, 30.1}, {1, 65}};
    const auto tested = [&](const TestingRule& rule) {
        return as_numbers(TestingRule::within(rule.width_needed(people), rule.width).cast<double>().matrix());
    };
    CHECK(tested({{men, anyone}}) == Numbers{1, 0, 1, 0, 1, 1, 0, 1});
    CHECK(tested({.included = {men}, .width = 1}) == Numbers{0, 0, 0, 0, 0, 0, 0, 1});
    CHECK(tested({{men, anyone}, {men}}) == Numbers{0, 0, 0, 0, 1, 1, 0, 0});
    CHECK(tested({}) == Numbers(8, 0));
}

TEST_CASE("A small group is split by one trait, and parts under five are merged", "[tailor]") {
    Matrix values(12, 2);
    for (Index row = 0; row < 12; ++row) values.row(row) << (row < 7 ? 1 : 0), 50 + row;
    CHECK(find_subgroups(people_of(values), {}).merged == Indices(12, 0));
    CHECK(find_subgroups(people_of(values), {.split_by = 0}).merged ==
          Indices{0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1});

    // The paper's four men and four women.
    const Subgroups eight = find_subgroups(people_of(values.middleRows(3, 8)), {.split_by = 0});
    CHECK(eight.found == Indices{1, 1, 1, 1, 0, 0, 0, 0});
    CHECK(eight.merged == Indices(8, 0));
}

TEST_CASE("2^k people are clustered on k traits, and a trait that parts nobody goes first", "[tailor]") {
    for (const Index size : {40, 63, 64, 120, 128}) {
        Random random(size);
        MixedRows group{Matrix(size, 7), Indices(7, 0), Vector::Ones(size)};
        for (Index row = 0; row < size; ++row) {
            for (Index trait = 0; trait < 7; ++trait)
                group.values(row, trait) = random.normal() + (trait == 3 ? 0 : 8 * (row % 2));
        }
        const Subgroups found = find_subgroups(group, {});
        CHECK(found.clustered_on.size() == std::floor(std::log2(size)));
        CHECK(std::ranges::contains(found.clustered_on, 3) == (size == 128));
        CHECK(std::ranges::count(found.merged, found.merged[0]) == (size + 1) / 2);
    }
}

TEST_CASE("People lost before the horizon join a group only in the paper's way", "[tailor]") {
    using enum Status;
    const Outcome outcome = sort_outcome(OutcomeKind::competing, {1, 2, 3, 4, 6, 7, 8},
                                         {event, censored, competing, event, event, censored, censored}, 5)
                                .outcome;
    const Predictors traits{{{"age"}}, std::make_shared<Matrix>(Matrix::Zero(7, 1))};
    const auto rows = [&](bool lost_are_nonevents) {
        std::vector<Indices> all;
        for (const MovedGroup& group :
             group_movers({outcome, traits}, {0, 1, 1, 2, 0, 2, 1}, {2, 0, 0, 1, 1, 0, 1}, 1,
                          {.lost_are_nonevents = lost_are_nonevents}))
            all.push_back(group.rows);
        return all;
    };
    CHECK(rows(false) == std::vector<Indices>{{0}, {4}, {2, 5}, {3}});
    CHECK(rows(true) == std::vector<Indices>{{0}, {4}, {1, 2, 5}, {3}});
}

TEST_CASE("The rival tests as many people as the rule, those nearest a cut-off in odds", "[tailor]") {
    const Vector before{{0, 0.02, 0.09, 0.12, 0.2, 0.45, 1}};
    const Matrix ages{{1}, {2}, {3}, {50}, {50}, {50}, {50}};
    const TestingRule rule{{{"A", {{.mean = 2, .sd = 1}}}}};
    const TestingStrategies strategies(before, Vector::Constant(7, 0.3), {0.1, 0.5}, rule, ages);
    CHECK(strategies.classes_after(strategies.by_rule) == Classes{1, 1, 1, 1, 1, 1, 2});
    CHECK(as_numbers(strategies.near_cutoff.cast<double>().matrix()) == Numbers{0, 0, 1, 1, 0, 1, 0});
    CHECK(as_numbers(strategies.intermediate(3).cast<double>().matrix()) == Numbers{0, 0, 0, 1, 1, 1, 0});
}

TEST_CASE("Cross-validation gives no credit for rows learnt by heart, where the bootstrap does", "[tailor]") {
    std::vector<Status> status(400, Status::censored);
    std::fill_n(status.begin(), 40, Status::event);
    const Outcome outcome = sort_outcome(OutcomeKind::yes_no, {}, status, missing).outcome;
    const Predictors none{{}, std::make_shared<Matrix>(400, 0)};
    // The model is the list of rows that it saw, and the measure is the share of cases on it.
    Method<Vector, Vector> method{
        .learn = [](const Training& training) -> Vector { return training.outcome.counts().cwiseMin(1); },
        .apply = [](const Vector& seen, const Matrix&) { return seen; },
        .measure =
            [](const Vector& seen, const Outcome& rows, auto) {
                return Measurements{{"found"}, {seen.head(40).dot(rows.counts().head(40)) / rows.cases()}};
            }};
    const auto run = [](const Stage& stage) {
        std::vector<Numbers> results;
        for (int index = 0; index < stage.count; ++index) {
            Random random(1, stage.name, index);
            results.push_back(stage.map(index, random));
        }
        stage.reduce(results);
    };
    Resampler bootstrap(outcome, none, method);
    run(bootstrap.stage(100, ""));
    CHECK(std::abs(bootstrap.estimates().at("found").value - 0.632) < 0.03);

    method.copy_rows = [](Vector& to, const Vector& from, const Indices& rows) { to(rows) = from(rows); };
    Resampler validation(outcome, none, method);
    run(validation.cross_validation(3, ""));
    CHECK(validation.estimates().at("found").value == 0);
    CHECK(validation.estimates().at("found").apparent == 1);

    Random random(1);
    std::set<Index> dealt;
    for (const Indices& fold : draw_folds(outcome, random)) {
        CHECK(std::ranges::count_if(fold, [&](Index row) { return outcome.is_case(row); }) == 4);
        dealt.insert(fold.begin(), fold.end());
    }
    CHECK(dealt.size() == 400);
}

}  // namespace restrata::testing
