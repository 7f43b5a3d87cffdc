#!/usr/bin/env Rscript
# Writes expected/cause_specific.json. Run it from this folder.
suppressMessages({library(survival); library(riskRegression); library(prodlim)})

entry <- function(id, file, time, event, terms, horizon, tolerance) {
  all <- read.csv(file)
  all$row <- seq_len(nrow(all)) - 1
  rows <- all[complete.cases(all[all.vars(reformulate(terms))]), ]
  fit <- CSC(reformulate(terms, sprintf("Hist(%s, %s)", time, event)), rows, ties = "efron",
             control = coxph.control(eps = 1e-12, toler.chol = 1e-14, iter.max = 50))
  shown <- head(rows, 40)
  list(id = id, role = "primary", data = file, horizon = horizon, tolerance = tolerance,
       method = sprintf("CSC Surv(%s,%s) ~ %s", time, event, terms),
       software = paste("riskRegression", packageVersion("riskRegression")),
       values = list(event_coef = unname(coef(fit$models[[1]])), competing_coef = unname(coef(fit$models[[2]])),
                     rows = shown$row, risk = c(predictRisk(fit, shown, times = horizon, cause = 1))))
}

entries <- list(
  entry("mgus2", "data/mgus2.csv", "etime", "event", "age + sex + mspike", 120, 1e-7),
  entry("pbc", "data/pbc.csv", "time", "status", "age + log(bili) + albumin", 1826.25, 1e-7)
)
about <- "Absolute risks of cause 1 from cause-specific Cox models (Efron, product limit). Rows count from 0."
jsonlite::write_json(list(topic = "cause_specific", about = about, entries = entries),
                     "expected/cause_specific.json", auto_unbox = TRUE, digits = NA, pretty = TRUE)
