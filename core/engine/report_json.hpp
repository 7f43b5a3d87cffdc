// What crosses the boundary as JSON. wasm/report.ts and wasm/protocol.ts give the types.
#pragma once

#include "analyses/analysis.hpp"

namespace restrata {

/// With what the table adds to any report of it: its preparation, exclusions and warnings.
Json report_json(const Report& report, const std::string& analysis, const Options& options,
                 const Table& table, bool is_provisional);

Json refusal_json(const Refusal& refusal);
Json analysis_json(const AnalysisKind& kind);

}  // namespace restrata
