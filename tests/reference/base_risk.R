#!/usr/bin/env Rscript
# Writes expected/base_risk.json: a marker added to a given risk. Run it from this folder.
library(survival)
horizon <- 1826
tight <- coxph.control(eps = 1e-12, toler.chol = 1e-14)
gbsg <- read.csv("data/gbsg.csv")
rotterdam <- coxph(Surv(rfs_time, rfs) ~ age + size_cat + nodes + grade3, read.csv("data/rotterdam.csv"),
                   control = tight)
risks <- function(fit, at) 1 - c(summary(survfit(fit, gbsg), times = at)$surv)
risk <- risks(rotterdam, horizon)
cloglog <- function(p) log(-log(1 - p))

entry <- function(id, method, old, new, predicted) list(
  id = id, role = "primary", data = "data/gbsg.csv", tolerance = 1e-6, method = method,
  software = paste0(R.version.string, ", survival ", packageVersion("survival")),
  values = list(slope_old = coef(old)[["base"]], slope_new = coef(new)[["base"]], marker = coef(new)[["pgr"]],
                chisq = 2 * c(logLik(new) - logLik(old)),
                first_old = head(unname(predicted(old)), 5), first_new = head(unname(predicted(new)), 5)))
cox <- function(id, method, base, at = horizon) {
  gbsg$base <<- base
  entry(id, paste("coxph Surv(rfstime,status) on", method, "without and with pgr"),
        coxph(Surv(rfstime, status) ~ base, gbsg, control = tight),
        coxph(Surv(rfstime, status) ~ base + pgr, gbsg, control = tight), function(fit) risks(fit, at))
}

# Risks as a file might hold them: stretched, so that rounding to whole percents gives some 0 and some 100.
rounded <- round(100 * risk^5) / 100
inner <- rounded[rounded > 0 & rounded < 1]
stopifnot(any(rounded == 0), any(rounded == 1))
pulled <- replace(replace(rounded, rounded == 0, min(inner) / 2), rounded == 1, (1 + max(inner)) / 2)

entries <- list(
  cox("censored", "cloglog of rotterdam_score's five-year risk, for risks at 1096 days,", cloglog(risk), 1096),
  cox("rounded", "cloglog of risk^5 in whole percents, 0 and 100 moved halfway to the next,", cloglog(pulled)))
gbsg$base <- qlogis(risk)
exact <- glm.control(epsilon = 1e-14)
entries[[3]] <- entry("yes_no", "glm status on logit of rotterdam_score's risk, without and with pgr",
                      glm(status ~ base, binomial, gbsg, control = exact),
                      glm(status ~ base + pgr, binomial, gbsg, control = exact), fitted)
jsonlite::write_json(list(topic = "base_risk", entries = entries), "expected/base_risk.json",
                     digits = NA, auto_unbox = TRUE, pretty = TRUE)
