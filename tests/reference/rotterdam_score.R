#!/usr/bin/env Rscript
# Writes expected/rotterdam_score.json: a Cox model from Rotterdam, applied to GBSG. Run it from this folder.
library(survival)
horizon <- 1826
rotterdam <- read.csv("data/rotterdam.csv")
gbsg <- read.csv("data/gbsg.csv")
fit <- coxph(Surv(rfs_time, rfs) ~ age + size_cat + nodes + grade3, rotterdam,
             control = coxph.control(eps = 1e-12, toler.chol = 1e-14))
gbsg$risk <- 1 - c(summary(survfit(fit, gbsg), times = horizon)$surv)

# Everything below is judged with follow-up cut at the horizon.
cut <- with(gbsg, Surv(pmin(rfstime, horizon), status == 1 & rfstime <= horizon))
observed <- 1 - summary(survfit(cut ~ 1), times = horizon)$surv
entry <- list(
  id = "on_gbsg", role = "primary", data = "data/gbsg.csv", horizon = horizon, tolerance = 1e-7,
  method = "coxph Surv(rfs_time,rfs) ~ age + size_cat + nodes + grade3 on Rotterdam, and survfit's risks",
  software = paste("survival", packageVersion("survival")),
  values = list(
    first_risks = head(gbsg$risk, 20), mean_risk = mean(gbsg$risk), oe = observed / mean(gbsg$risk),
    c = unname(concordance(cut ~ gbsg$risk, reverse = TRUE)$concordance),
    slope = unname(coef(coxph(cut ~ predict(fit, gbsg))))
  )
)
jsonlite::write_json(list(topic = "rotterdam_score", entries = list(entry)), "expected/rotterdam_score.json",
                     digits = NA, auto_unbox = TRUE, pretty = TRUE)
