#include "models/published.hpp"

#include <algorithm>

#include "base/refusal.hpp"
#include "base/wording.hpp"
#include "models/published/equation.hpp"

namespace restrata {
namespace {

class PublishedModel final : public RiskModel {
public:
    explicit PublishedModel(Equation equation) : equation_(std::move(equation)) {}

    const ModelCard& card() const override { return equation_.card; }

    Predictions predict(const MatrixView& inputs, double /*horizon*/) const override {
        const auto sized = [&](bool is_given) {
            return Vector::Constant(is_given ? inputs.rows() : 0, missing);
        };
        Predictions all{sized(card().gives_risk), sized(card().score != ScoreKind::none),
                        sized(!card().groups.empty())};
        for_complete_rows(inputs, [&](Index row, Values values) {
            const Prediction one = equation_.predict(values);
            if (all.risk.size() > 0) all.risk[row] = one.risk;
            if (all.score.size() > 0) all.score[row] = one.score;
            if (all.group.size() > 0) all.group[row] = one.group;
        });
        if (equation_.group_of_risk) all.group = groups_by_risk(inputs, all.risk);
        return all;
    }

    Vector groups_by_risk(const MatrixView& inputs, const VectorView& risk) const override {
        if (!equation_.group_of_risk) return {};
        Vector groups = Vector::Constant(inputs.rows(), missing);
        for_complete_rows(inputs, [&](Index row, Values values) {
            if (!is_missing(risk[row])) groups[row] = equation_.group_of_risk(values, risk[row]);
        });
        return groups;
    }

private:
    template <class Visit>
    void for_complete_rows(const MatrixView& inputs, Visit&& visit) const {
        Numbers values(inputs.cols());
        for (Index row = 0; row < inputs.rows(); ++row) {
            bool is_complete = true;
            for (Index column = 0; column < inputs.cols(); ++column) {
                values[column] = inputs(row, column);
                if (is_missing(values[column]) && !card().inputs[column].may_be_unknown) is_complete = false;
            }
            if (is_complete) visit(row, Values(values));
        }
    }

    Equation equation_;
};

}  // namespace

const std::vector<ModelPointer>& published_models() {
    static const std::vector<ModelPointer> models = [] {
        std::vector<ModelPointer> all;
        for (const auto equation : {score2, score2_op, score_2003, pooled_cohort, framingham_2008,
                                    framingham_1991, myeloma_iss, myeloma_r_iss, myeloma_r2_iss}) {
            all.push_back(std::make_shared<PublishedModel>(equation()));
        }
        return all;
    }();
    return models;
}

ModelPointer published_model(std::string_view name, const std::string& option) {
    Texts names;
    for (const ModelPointer& model : published_models()) {
        if (names.emplace_back(model->card().name) == lower_case(name)) return model;
    }
    throw Refusal("unknown_model",
                  text("There is no built-in model {}. They are {}. A model file's name must have a dot or a "
                       "slash in it.",
                       in_quotes(name.substr(0, 60)), listed(names, names.size())),
                  option);
}

}  // namespace restrata
