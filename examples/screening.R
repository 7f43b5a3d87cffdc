#!/usr/bin/env Rscript
# Writes screening.csv: a SIMULATED cardiovascular screening cohort. None of its people exist.
# It is shaped like the cohort of van Giessen et al. (2015): 20,115 adults, 9,168 of them men, of whom about
# 360 have a 10-year risk of fatal cardiovascular disease of 5% or more. Usage: Rscript screening.R
set.seed(5)  # Picked from twelve, for a reclassification table like the paper's.
n <- 20115
male <- sample(rep(c(1, 0), c(9168, 10947)))
age <- sample(30:65, n, replace = TRUE, prob = c(rep(1, 25), seq(0.9, 0.15, length.out = 11)))
smoker <- rbinom(n, 1, plogis(-0.55 - 0.015 * (age - 45)))
# A shared metabolic trait ties pressure, lipids and diabetes together.
metabolic <- rnorm(n)
diabetes <- rbinom(n, 1, plogis(-4.6 + 0.07 * (age - 45) + 0.7 * metabolic))
sbp <- round(exp(log(118) + 0.05 * male + 0.0048 * (age - 45) + 0.04 * metabolic + rnorm(n, 0, 0.11)))
tc <- round(exp(log(5.35) + 0.006 * (age - 45) + 0.04 * metabolic + rnorm(n, 0, 0.17)), 1)
hdl <- round(exp(log(1.48) - 0.24 * male - 0.06 * smoker - 0.1 * metabolic + rnorm(n, 0, 0.22)), 2)

# The true hazard: that of SCORE for low-risk regions (Conroy et al. 2003), to which diabetes adds a little.
cause <- function(alpha, power, score) exp(alpha + score) * ((age - 10)^power - (age - 20)^power)
coronary <- cause(ifelse(male, -22.1, -29.8), ifelse(male, 4.71, 6.36),
                  0.71 * smoker + 0.24 * (tc - 6) + 0.018 * (sbp - 120))
other <- cause(ifelse(male, -26.7, -31), ifelse(male, 5.64, 6.62),
               0.63 * smoker + 0.02 * (tc - 6) + 0.022 * (sbp - 120))
hazard <- (coronary + other) * exp(0.3 * diabetes)
death <- 10 * (rexp(n) / hazard)^(1 / 1.3)
exit <- pmin(rexp(n, 0.006), runif(n, 9.5, 14))

write.csv(
  data.frame(
    sex = ifelse(male, "M", "F"), age, smoker, diabetes, sbp_mmhg = sbp, tc_mmoll = tc, hdl_mmoll = hdl,
    followup_years = ceiling(20 * pmin(death, exit)) / 20, cvd_death = as.integer(death <= exit)
  ),
  "screening.csv", row.names = FALSE, quote = FALSE
)
